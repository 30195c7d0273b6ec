quests:
  reed_cutters:
    name: The Reed Cutters
    summary: A punt came home from the fen without anyone in it. 15 coin.
    after: [toll_bridge]
    scenes:
      causeway_end:
        text: >
          Tansy tastes the water, and spits. "That's been brewed," she says. Out among the reeds
          somebody is shouting, and somewhere else a cork is being drawn.
        choices:
          shouts: {text: Go towards the shouting, next: hummock}
          cork: {text: Go towards the cork, next: jar}
      hummock:
        text: >
          Five reed cutters stand on a hummock meant for three. The water all round it is wriggling.
        tip: A leech's bite can leave a hero Feverish. Tansy's Poultice cures it.
        fight: {monsters: [leech, leech, leech, leech], distance: 10}
        reward: {text: They will fetch Tansy whatever she wants., raise: [cutters_saved], coin: 15}
        ending: success
      jar:
        text: >
          A man made of crockery is emptying himself into the stream, one jar at a time. He has a
          light with him. It is not in a lantern.
        tip: He bursts when he falls, so finish him from a distance.
        fight: {monsters: [jar_man, wisp], distance: 20}
        reward: {text: Every shard has the same maker's thumb on it., add: {proof: 1}, coin: 15}
        next: too_late
      too_late:
        text: The shouting has stopped. The cutters wade home by themselves, and do not thank you.
        ending: success
