"""Imports a class list into a contest. `importing` is the way in, and a file passes through:

1. `spreadsheets`, `header_row`, `column_roles` and `people`, which read it and need no database;
2. `recognising_members`, `teams` and `planning_changes`, which work out what it would change;
3. `saving_changes`.
"""
