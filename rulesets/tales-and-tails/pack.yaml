name: tales-and-tails
version: 1.3.0
title: Tales & Tails
description: A gentle d20 game whose heroes free corrupted creatures instead of slaying them.
requires: [quests, effect-kit]
policy: kindly
