"""The kinds of dialog: a form, a list to choose from, a question, and something to read."""
