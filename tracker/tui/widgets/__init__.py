"""Textual's widgets, with the few changes that the app needs."""
