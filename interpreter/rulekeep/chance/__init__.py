"""The exact odds of dice alone, in whole numbers and within a budget."""
