"""Fighting: hits, Conditions, enemies, turns and rounds."""
