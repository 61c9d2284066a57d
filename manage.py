#!/usr/bin/env python
"""Django's commands. `arena manage` does the same wherever the package is installed."""

import sys

from arena.django_setup import run_django_command

if __name__ == "__main__":
    run_django_command(sys.argv)
