"""A game as a static site: `site` writes it, and `bridge` runs in its page, under Pyodide."""
