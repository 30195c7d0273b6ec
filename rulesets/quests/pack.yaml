name: quests
version: 1.2.0
title: Quests
description: Quests as scenes with text, choices, tests, fights, rewards and guards, for any game.
library: true
demands: [Expense, Gate.needs, Gate.at_least, Quest.after]
