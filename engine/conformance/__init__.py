"""Tests any game against what the arena needs of one. `arena check-game` runs it."""
