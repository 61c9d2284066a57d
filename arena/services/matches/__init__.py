"""Playing matches and people's games, and reading what they leave behind."""
