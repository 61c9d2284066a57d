"""Runs a bot's code, in the same way inside the sandbox and outside it."""
