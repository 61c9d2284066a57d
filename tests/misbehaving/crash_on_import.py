# crash: KeyError: 'weights'
WEIGHTS = {}["weights"]  # <-
