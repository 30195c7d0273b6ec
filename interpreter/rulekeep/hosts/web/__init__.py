"""A game as a static site: `site` writes it, and `host` runs in its page, under Pyodide."""
