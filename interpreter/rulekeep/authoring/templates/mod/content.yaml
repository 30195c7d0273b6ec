# yaml-language-server: $schema=.rulekeep/content.schema.json

# New entries go under their collection, by id. The game's own collections work the same way.
house_rules:
  cocked_dice:
    name: Cocked dice
    text: A die that does not land flat is rolled again.

# Patches change what the game has already. Take the `#` from the last line to try one.
patch:
#  - {at: $example, add: 1}
