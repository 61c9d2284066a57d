"""Ratings, from results alone."""

Z_95 = 1.959964  # the standard errors on each side of a 95% interval


def t_95(freedom: int) -> float:
    """What takes the place of `Z_95` when the variance is itself an estimate. Fisher's series."""
    return Z_95 + 2.37 / freedom + 2.82 / freedom**2 + 2.56 / freedom**3
