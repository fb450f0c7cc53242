"""What happens at the table that takes more than one action on one sheet."""
