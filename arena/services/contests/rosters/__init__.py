"""Imports a class list into a course or a contest. `importing` is the way in.

A file passes through:

1. `reading/`, which finds its people and needs no database;
2. `planning_changes`, which works out what it would change, with `recognising_members`,
   `existing_accounts` and `teams`;
3. `saving_changes`, with `saving_teams` and `twin_columns`.

A course's roster has people and sections, and a file for one of its contests only sets teams.
A contest on its own takes people and teams from one file.
"""
