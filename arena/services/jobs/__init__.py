"""How workers claim, share and finish jobs, whatever the job is."""
