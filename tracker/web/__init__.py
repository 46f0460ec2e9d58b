"""The live table: a server from which players plan and ask on their own phones."""
