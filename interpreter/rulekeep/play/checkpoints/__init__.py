"""A game's state as JSON values, and the way back into packs that may have changed."""
