SHORT = {"holes": 3}
