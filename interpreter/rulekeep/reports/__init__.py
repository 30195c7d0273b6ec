"""Findings as people and programs read them: tables, JSON, CSV, SARIF, JUnit and HTML."""
