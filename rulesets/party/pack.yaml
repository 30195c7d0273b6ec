name: party
version: 1.0.0
title: Party
description: Who is in the party, who joins and leaves it, and what it does between fights.
library: true
requires: [effect-kit]
