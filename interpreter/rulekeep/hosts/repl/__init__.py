"""Lines of code at a prompt, run on one live state."""
