"""The pages of milestones and points."""
