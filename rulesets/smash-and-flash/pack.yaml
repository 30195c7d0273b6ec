name: smash-and-flash
version: 1.3.0
title: Smash & Flash
description: A d6-pool action game of gunfights and hacking, taught in four jobs over one bad week.
requires: [quests, effect-kit]
policy: professional
