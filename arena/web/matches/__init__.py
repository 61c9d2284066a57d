"""Pages for matches, replays and playing against the bots."""
