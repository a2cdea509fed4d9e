"""The game in a browser. It holds no rules: the page shows what the Python API gives."""
