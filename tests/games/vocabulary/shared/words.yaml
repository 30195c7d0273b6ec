counters:
  acclaim: {name: acclaim}
  secret_debt: {}
conditions:
  favoured: {name: Favoured, dice_modifiers: {damage: 1d4}}
  mending: {name: Mending, each_turn: {heal: 1d4}}
errands:
  boast: {name: Boast, price: 2, spend: {counters: {secret_debt: 1}}, reward: {add: {secret_debt: 1}}}
trials:
  sap_life:
    harm: counters.acclaim.value + 1
    only_if: has_condition(target, favoured) and health_left(user) < full_health(user)
    then: {affects: user, heal: amount / 2 rounded down}
  odd_sum: {harm: "max(1, 1 + amount + 2)", only_if: health_left(target) + 1 > 3}
  call_twins: {summon: [minion, minion]}
  fixed_snare: {inflict: [bound], turns: 1, stacks: 2, uses: 3, per: day}
  rolled_snare: {inflict: [bound], turns: d4, stacks: d2, uses: 2, per: day}
