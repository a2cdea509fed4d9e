"""Potential and affinity: practice that tires, and the rest, teaching and food that renew it."""
