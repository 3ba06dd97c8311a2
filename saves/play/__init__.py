"""An open campaign: orders, questions, undo and seats."""
