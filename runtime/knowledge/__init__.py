"""The knowledge tree: what mods define, and what each person has learned of it."""
