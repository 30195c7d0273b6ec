# yaml-language-server: $schema=.rulekeep/content.schema.json
heroes:
  wren: {name: Wren, grit: 6}

perils:
  scree: {name: the loose scree, difficulty: 6}
  torrent: {name: the torrent, difficulty: 7}
  summit: {name: the last ridge, difficulty: 8, harm: 3}
