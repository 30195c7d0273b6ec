name: lantern-street
version: 1.0.0
title: Lantern Street
description: A story game of one night's burglary, with aspects and clocks that the player names.
policy: usual
