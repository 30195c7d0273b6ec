name: amounts
version: 1.0.0
