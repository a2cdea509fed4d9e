"""The facade: it wires the systems together, and runs one step at a time."""
