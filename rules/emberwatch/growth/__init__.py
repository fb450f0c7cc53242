"""Experience: levels, prices, what can be bought next, and plans."""
