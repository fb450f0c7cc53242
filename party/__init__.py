"""The GM's pages: the party screen, members, sessions, approvals and the stash."""
