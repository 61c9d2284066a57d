"""The commands that a bot's author runs on their own machine. None loads Django."""
