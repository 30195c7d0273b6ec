"""Reads the entries that are written in YAML, with their inheritance and patches."""
