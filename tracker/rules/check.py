"""Every problem of a rules file, with its place."""

from tracker.rules.layers import Layers, rulebook
from tracker.rules.schema import Rulebook


def checked(layers: Layers) -> Rulebook:
    return rulebook(layers)
