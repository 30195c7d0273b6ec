"""The public API, which `rulekeep` exports. It hands out plain data, never the program's own."""
