tags:
  salamander: {name: salamander, immune: [fire]}
conditions:
  marked: {name: Marked}
  chilled: {name: Chilled, weak_to: [cold], lasts_until: cured}
  sore: {name: Sore, ends_on: [is_healed]}  # So that healing is never passed over.
  deadeye: {name: Deadeye, reactions: [{when: would_miss, cancels: true, quiet: true}]}
tricks:
  jinx: {name: Jinx, tags: [spell], says: Jinx!}
  curse: {name: Curse, dc: 99, inflict: [marked]}
