"""Reviews of games and of habits: who may have one, asking for it, and making it."""
