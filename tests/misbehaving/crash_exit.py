# crash: SystemExit: 3
def act(view):
    exit(3)  # <-
