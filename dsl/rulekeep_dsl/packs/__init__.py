"""Folders to packs: finding them, decoding their files, and reading YAML with positions."""
