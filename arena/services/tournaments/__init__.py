"""Tournaments: fixed sets of matches, from scheduling to their end."""
