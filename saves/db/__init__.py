"""A save as a database: its schema, its rows and their migrations."""
