"""What a rule set must provide, and the values that it hands to the screens."""
