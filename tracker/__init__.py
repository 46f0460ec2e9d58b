"""A campaign progression tracker over an append-only ledger."""
