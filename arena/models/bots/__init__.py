"""Bots, their versions, and the games that tell an author how good their code is."""
