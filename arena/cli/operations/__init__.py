"""The commands that run an arena and look after it."""
