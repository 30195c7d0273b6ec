"""A checked program to Python code: lowered to flat statements, optimised, and emitted."""
