"""Playing games: the referee, a match, and what is kept of them."""
