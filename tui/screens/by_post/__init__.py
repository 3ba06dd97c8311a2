"""Typed orders, and the reports of turns."""
