"""What the home page shows: a game playing, art for each game, and a next step."""
