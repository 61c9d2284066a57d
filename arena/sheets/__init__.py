"""Reads and writes the files that teachers open in spreadsheets. Nothing here needs Django."""
