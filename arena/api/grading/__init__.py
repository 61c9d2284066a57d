"""The routes of milestones and points."""
