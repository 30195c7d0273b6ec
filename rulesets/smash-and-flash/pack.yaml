name: smash-and-flash
version: 2.0.0
title: Smash & Flash
description: A d6-pool action game of gunfights and hacking, taught in four jobs over one bad week.
requires: [quests, effect-kit]
policy: professional
