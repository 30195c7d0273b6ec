quests:
  toll_bridge:
    name: The Toll Bridge
    summary: A brute in stolen mail is charging for the Castellan's bridge. 15 coin.
    after: [tithe_cellar]
    scenes:
      bridge:
        text: >
          He fills the bridge from rail to rail, in a mail shirt let out with fence wire. A carter's
          arrow is still in his knee, but business is business. "Toll," he says. "For the bell."
        lessons: [tiers_and_soak]
        choices:
          shame: {text: Ask his goblins what their share is, next: shame}
          ford: {text: Wade round and take him from behind, next: ford}
          charge: {text: Draw steel, next: crowd}
      shame:
        test: {name: Sow doubt, skill: presence}
        next: alone
        failure: crowd
      ford:
        test: {name: Ford the river, skill: survival}
        next: alone
        failure: crowd
      alone:
        text: His goblins remember business elsewhere. The tollman sighs, and picks up a gatepost.
        tip: He has soak 1. Slash, Knife and Spark will ring off it; try a tier-2 feat.
        fight: {monsters: [tollman], distance: 10, rounds: 5}
        next: paid
        failure: bored
      crowd:
        text: He whistles two goblins out from under the arch, and picks up a gatepost.
        tip: Tier 1 will do for the goblins. For his soak of 1, you need tier 2.
        fight: {monsters: [goblin, goblin, tollman], distance: 10, rounds: 5}
        next: paid
        failure: bored
      bored:
        text: >
          You are still ringing on him like hail on a bucket when a patrol rides up. He sheds the
          shirt and swims for it. The patrol takes most of the credit.
        tip: Soak works for you too. In that mail, only a critical from a tier-1 foe gets through.
        reward: {coin: 5, gear: tollmans_mail}
        ending: success
      paid:
        text: >
          He goes over the rail like a dropped stove, all but the shirt, which catches on a nail.
        tip: Soak works for you too. In that mail, only a critical from a tier-1 foe gets through.
        reward: {coin: 15, gear: tollmans_mail}
        ending: success
