"""Courses: their life cycle, their staff and their students."""
