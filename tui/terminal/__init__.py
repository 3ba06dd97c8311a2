"""The terminal under Textual. No other folder may use Textual's private names."""
