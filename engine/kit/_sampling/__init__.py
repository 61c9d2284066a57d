"""`view.sample` for any game of the kit."""
