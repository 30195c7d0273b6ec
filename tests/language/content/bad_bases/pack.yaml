name: bad-bases
version: 1.0.0
