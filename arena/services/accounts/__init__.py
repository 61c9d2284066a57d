"""People's accounts, and the ways into them."""
