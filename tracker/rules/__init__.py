"""Ruleset files, prices, limits and quotes."""
