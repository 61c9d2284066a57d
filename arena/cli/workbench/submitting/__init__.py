"""`arena submit`, the one command of the workbench that talks to a server."""
