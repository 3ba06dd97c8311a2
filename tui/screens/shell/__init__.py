"""What every tab stands on: the open campaign, the tab bar and the open question."""
