"""The rule packs that ship, a folder for each rule set."""
