name: order
version: 0.1.0
