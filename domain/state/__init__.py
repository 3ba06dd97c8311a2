"""What a save keeps: the pack, fighters, battles and the campaign."""
