"""What is kept of a battle as it is fought, and how that is read back turn by turn."""
