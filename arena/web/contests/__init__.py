"""Contests' pages, for entrants and for organisers."""
