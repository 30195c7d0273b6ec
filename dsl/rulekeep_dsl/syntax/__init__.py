"""Text to untyped syntax trees. Lark's objects stop here."""
