name: based-on
version: 1.0.0
