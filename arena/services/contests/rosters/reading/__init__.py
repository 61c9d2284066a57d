"""Reads a class list from a CSV file or a workbook. Nothing here needs Django."""
