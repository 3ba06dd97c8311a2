"""Corrections, options and house rules."""
