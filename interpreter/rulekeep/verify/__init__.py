"""Finds what is wrong with packs: checks, rule tests, coverage and playtesting, with reports."""
