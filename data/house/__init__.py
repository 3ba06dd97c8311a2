"""A group's own pack: laid over the stock one, checked, and compared with the one in force."""
