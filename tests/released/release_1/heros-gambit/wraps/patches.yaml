patch:
  - {at: quests.toll_bridge.scenes.bridge.choices.ford.text, set: Wade across}
