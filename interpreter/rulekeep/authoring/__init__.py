"""Describes packs to their authors: provenance, reference pages, schemas and starters."""
