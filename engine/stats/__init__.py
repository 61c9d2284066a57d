"""Ratings, from results alone."""
