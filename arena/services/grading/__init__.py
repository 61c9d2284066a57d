"""Milestones and points: their terms, the games that decide them, and grades set by hand."""
