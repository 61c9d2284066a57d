# crash: crashed the Python interpreter
import os


def act(view):
    os.abort()
