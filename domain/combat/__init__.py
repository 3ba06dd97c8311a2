"""What battles have in common in every rule set."""
