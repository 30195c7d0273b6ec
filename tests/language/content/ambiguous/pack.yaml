name: ambiguous
version: 1.0.0
