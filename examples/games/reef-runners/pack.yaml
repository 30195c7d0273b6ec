name: reef-runners
version: 1.0.0
title: Reef Runners
description: A boat race played with symbol dice.
policy: usual
