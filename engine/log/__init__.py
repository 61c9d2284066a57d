"""The log format: writing it, and replaying it against the rules."""

FORMAT = 1
