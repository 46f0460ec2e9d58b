"""The dialogs behind the keys."""
