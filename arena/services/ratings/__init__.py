"""Ratings, the leaderboards that show them, and the ladder that feeds them."""
