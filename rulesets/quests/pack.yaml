name: quests
version: 1.1.0
title: Quests
description: Quests as scenes with text, choices, tests, fights, rewards and guards, for any game.
