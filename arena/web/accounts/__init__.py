"""Pages for signing up, signing in and one's own account."""
