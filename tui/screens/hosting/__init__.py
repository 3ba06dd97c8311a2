"""Hosted play: who is here, invitations, a line of text, and a guest's own keys."""
