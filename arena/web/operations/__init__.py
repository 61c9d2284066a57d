"""Pages about the arena itself: its status, its manual and its workbench."""
