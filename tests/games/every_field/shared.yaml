tags:
  salamander: {name: salamander, immune: [fire]}
conditions:
  marked: {name: Marked}
  chilled: {name: Chilled, weak_to: [cold], lasts_until: cured}
  deadeye: {name: Deadeye, reactions: [{when: would_miss, cancels: true, quiet: true}]}
tricks:
  jinx: {name: Jinx, tags: [spell], says: Jinx!}
  curse: {name: Curse, dc: 99, inflict: [marked]}
