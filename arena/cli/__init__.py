"""The `arena` command. Commands import what they need when run, so `play` never loads Django."""

import gc


def main() -> None:
    """Runs the command line. Searching its imports for garbage would only make it slower."""
    gc.disable()  # until a command starts
    from arena.cli.app import run

    try:
        run()
    finally:
        gc.freeze()  # or a quarter of a short command goes on a last search
