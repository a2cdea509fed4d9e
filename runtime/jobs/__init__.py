"""Jobs: ranks, the player's shifts, and everybody else's."""
