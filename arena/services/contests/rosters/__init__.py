"""Class lists: from a file, through a plan that the organiser sees, to a contest's entrants."""
