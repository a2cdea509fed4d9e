"""Builds a game into a program for players, with PyInstaller."""
