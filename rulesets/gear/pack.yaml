name: gear
version: 1.0.0
title: Gear
description: Things that are worn in slots, and give their wearer traits.
library: true
requires: [party]
