name: d20-slice
version: 1.0.0
title: A slice of d20 combat
description: Advantage, stacking, reactions, concentration and cards for initiative, in one fight.
policy: eager
