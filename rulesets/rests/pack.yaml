name: rests
version: 1.0.0
title: Rests
description: Ways for the party to recover, at home and between fights.
library: true
requires: [party]
