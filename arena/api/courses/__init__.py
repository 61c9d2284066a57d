"""The routes of courses."""
