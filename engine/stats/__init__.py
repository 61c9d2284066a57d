"""Ratings, from results alone."""

Z_95 = 1.959964  # the standard errors on each side of a 95% interval
