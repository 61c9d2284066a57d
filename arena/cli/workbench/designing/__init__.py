"""The commands for the designer of a game."""
