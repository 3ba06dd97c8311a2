"""Reading a player's own files, and saying what is wrong in one."""
