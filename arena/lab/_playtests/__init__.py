"""Playtests: what many games say about the game itself. See docs/playtests.md.

`games` reduces each game to a few numbers, and groups them by deal. `figures` sums those up, as the
types in `results`. `tables` lays them out, for the terminal and for `report`.
"""
