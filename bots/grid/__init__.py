"""House bots that play both Skyjo and Golf."""
