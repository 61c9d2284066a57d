"""Routes for matches, replays and people's games."""
