"""`warband serve`: an SSH server that gives each visit a process of its own."""
