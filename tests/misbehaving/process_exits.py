# crash: exit status 0
import os


def act(view):
    os._exit(0)
