"""The catalogues of both languages, and the voice that reads them."""
