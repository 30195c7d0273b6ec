quests:
  wrestling_tent:
    name: The Wrestling Tent
    summary: The miller's boy went three rounds at the fair, and has not come home. 15 coin.
    after: [toll_bridge]
    sideline: true
    deadline: 20
    scenes:
      gate:
        text: >
          The fair came in the night, and nobody heard the wagons. A painted clown takes the money at
          the gate. It is some time before you notice the strings.
        choices:
          pay: {text: Pay for three, spend: {coin: 3}, add: {applause: 1}, next: ring}
          wait: {text: Wait for dusk and go under the canvas, spend: {hours: 6}, next: ring}
          barge: {text: Walk straight past it, add: {applause: -1}, next: clowns}
      clowns:
        text: Its head turns right round to watch you. So do two more.
        fight: {monsters: [marionette, marionette, marionette], distance: 10}
        next: ring
      ring:
        text: >
          "Beat the Strongman and his bear, and ask what you like," says a corporal with a tin cup.
          "A word to the wise. He's half troll, and he won't go near the chestnut stove."
        tip: The Strongman heals as each of his turns begins, unless fire has touched him since the last.
        fight: {monsters: [strongman, dancing_bear], distance: 15}
        next: answers
      answers:
        text: >
          The crowd roars. "The boy?" says the Strongman, feeling his jaw. "He was picked. Every town,
          somebody is picked. Ask Zorina, if they haven't shut her up." He presses a ticket into your hand.
        reward: {coin: 15, items: [brass_ticket, bandage], add: {applause: 2}}
        ending: success
