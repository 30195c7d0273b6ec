name: shops
version: 1.0.0
title: Shops
description: Errands and shops, with prices that the story can change.
library: true
requires: [gear, items, rewards]
