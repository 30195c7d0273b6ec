"""Writes flat code as Python."""
