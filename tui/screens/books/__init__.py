"""What is only read: the journal and the rule book."""
