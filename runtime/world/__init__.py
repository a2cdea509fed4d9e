"""Rooms and things, and what each person has seen, knows of, supposes and has established."""
