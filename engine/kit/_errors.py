"""The error for a mistake in a game's own code."""


class RulesError(Exception):
    """A game's rules are written wrongly. The message tells its author how to mend them."""
