"""Bringing fighters in from the files that players already have."""
