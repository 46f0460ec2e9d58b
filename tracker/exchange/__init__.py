"""Spreadsheets in; JSON, CSV, Markdown and HTML out."""
