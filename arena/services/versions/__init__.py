"""What changed between the versions of a bot: in their source, and in how well they play."""
