"""From state to JSON and back, and the files that hold it."""
