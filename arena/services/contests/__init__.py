"""Contests: one entry for each person or team, a deadline, practice rounds and a final."""
