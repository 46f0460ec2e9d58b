"""What each dialog asks for, and what it does. A module is imported when its key is pressed."""
