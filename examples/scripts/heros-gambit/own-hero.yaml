# A hero of your own takes Sil's place, and the party goes on to the Caves.
format: 1
packs: [heros-gambit]
seed: 1
steps:
  - {ask: next_quest, answer: leave}
  - {ask: keep, answer: muster_roll}
  - {ask: recruit_name, answer: Tam}
  - {ask: calling, answer: stealth}
  - {ask: second_string, answer: faith}
  - {ask: whose_place, answer: sil, said: Tam the newcomer}
  - {policy: usual}
  - result: victory
  - expect: party[2].skills.stealth > 2 and heroes.sil not in party
