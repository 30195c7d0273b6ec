name: crossing
version: 1.0.0
title: The Crossing
description: A card game on a grid. Play cards to cross the marsh before the deck runs out.
policy: usual
