"""The service, and the `arena` command. Only `arena.lab` is public; the rest may change."""
