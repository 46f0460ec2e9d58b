"""The Python API, in parts. The command line is a thin skin on it."""
