"""Where local bots run: in worker processes, or as functions in the process that called."""
