"""What the player touches: the app and the command line."""
