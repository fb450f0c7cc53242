"""Emberfall's fights: their state, turns, moves and the tactics of game-played members."""
