"""Actions: things to do that take time, ask CONDITIONS and have EFFECTS."""
