"""Shapes declared as type annotations, the validation of values against them, and Lua data as JSON."""
