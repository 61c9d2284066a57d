"""Reads and writes the CSV files that teachers open in spreadsheets. Nothing here needs Django."""
