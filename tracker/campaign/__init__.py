"""What a GM does, and what they look at."""
