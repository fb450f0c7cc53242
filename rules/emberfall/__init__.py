"""The rules of Emberfall, the smaller d20 game."""
