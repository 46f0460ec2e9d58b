"""Entries, amounts, heroes, and the folds that turn one into the other."""
