# crash: SIGSEGV
import sys


def act(view):
    sys.modules["ctypes"].string_at(0)
