"""Routes for contests and their rosters."""
