"""Goals, odds, rolls and advice."""
