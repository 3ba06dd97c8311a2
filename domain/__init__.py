"""The rules, on the standard library alone."""
