"""Rolling: Roll, Surge, Keep, exact odds, contests, and what the log keeps of a roll."""
