"""Backups. `archive` is the file's format, `saving` writes one, and `restoring` loads one.

`automatic` says when the arena makes one unasked.
"""
