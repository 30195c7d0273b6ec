name: items
version: 1.0.0
title: Items
description: Things that the party carries and uses up.
library: true
requires: [effect-kit]
