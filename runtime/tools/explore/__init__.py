"""Plays scenes down every choice, and on both sides of every test that they make."""
