"""Orders as text: the language of scene files, play by post and the `:` line."""

from domain.typed_orders.line import parse_line

__all__ = ["parse_line"]
