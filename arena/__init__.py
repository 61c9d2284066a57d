"""The service, and the `arena` command. Every module here is private and may change."""
