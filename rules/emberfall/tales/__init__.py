"""Tales: stories as data, their checker, and a party's way through one."""
