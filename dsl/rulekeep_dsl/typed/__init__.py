"""A checked program: its types, its declarations, and the small typed tree of its code."""
