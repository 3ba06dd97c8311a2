"""War in a Small Town. Section numbers (T1 to T13) are those of the rule book in `data`."""
