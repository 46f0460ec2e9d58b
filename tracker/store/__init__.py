"""The SQLite file: tables, transactions, the hash chain and backups."""
