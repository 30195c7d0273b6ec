quests:
  maze:
    name: Maze
    scenes:
      gate:
        choices:
          left: {text: Left, next: pit}
          right: {text: Right, next: ring}
          ahead: {text: Ahead, next: lock}
      pit:  # error: is a dead end
        text: No way out.
      ring:  # error: goes round for ever
        next: ring
      lock:  # error: say where a failed test leads
        test: {name: Pick it}
        next: out
      out:  # error: only one of  # error: only a test or a fight
        failure: pit
        next: pit
        ending: success
      attic:  # error: nothing leads to the scene `attic`
        ending: success
  blank:  # error: has no scenes
    name: Blank
  egg:  # error: never posted
    name: Egg
    after: [egg]
    scenes: {only: {ending: success}}
