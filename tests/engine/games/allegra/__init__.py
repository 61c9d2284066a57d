SHORT = {"rounds": 2, "max_turns": 5}
