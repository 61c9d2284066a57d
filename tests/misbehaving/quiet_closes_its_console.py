# no fault
import sys

sys.stdout.close()
sys.stderr = None


def act(view):
    return view.legal[0]
