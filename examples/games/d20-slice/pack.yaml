name: d20-slice
version: 2.0.0
title: A slice of d20 combat
description: >
  Attack rolls, advantage and cards for initiative. Its spells, conditions, gear,
  shop and rests are YAML, which the library packs play.
requires: [shops, rests]
policy: eager
