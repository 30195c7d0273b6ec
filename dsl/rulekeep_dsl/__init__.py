"""The Rulekeep language: from the text of packs to a checked program. It runs nothing."""
