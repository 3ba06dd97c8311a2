"""The computer player. It sees the battle and the odds, never the dice to come."""
