name: rewards
version: 1.0.0
title: Rewards
description: The party's money, and rewards that offer a choice.
library: true
requires: [quests]
