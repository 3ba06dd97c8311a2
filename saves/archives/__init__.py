"""Warband's own JSON export: a whole campaign or one warband, out and back in."""
