"""The language server. Only `server`, `connection` and `positions` know the protocol."""
