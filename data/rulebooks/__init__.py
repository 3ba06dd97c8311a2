"""The written rules, and the search through them."""
