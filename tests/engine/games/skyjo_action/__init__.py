SHORT = {"max_rounds": 2, "max_turns": 4}
