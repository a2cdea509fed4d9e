"""People, their stats and their qualifications."""
