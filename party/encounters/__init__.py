"""Running a fight: its state, the orders that change it, and what each member sees of it."""
