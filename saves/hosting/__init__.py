"""What a host keeps beside a save, and never in it: keys, invitations, and who is here."""
