"""Reads the people in a file, with no database: `spreadsheets`, `header_row`, then `people`."""
