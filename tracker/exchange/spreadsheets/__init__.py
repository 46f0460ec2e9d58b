"""The parts of a spreadsheet import, from the bytes of a file to the entries of one action."""
