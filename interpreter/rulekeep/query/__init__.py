"""Answers a question about an expression: run once, solved, sampled, swept or compared."""
