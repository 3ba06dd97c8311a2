"""What everything else is made of: messages, dice, the grid and the `Table`."""
