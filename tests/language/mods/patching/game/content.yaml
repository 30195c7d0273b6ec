beasts:
  wolf: {hp: 10, speed: 5, tags: [wild], weapons: {bite: {harm: 2}}}
  dire: {based_on: wolf, weapons.horn: {harm: 9}}
  elder: {based_on: dire}
  rat: {hp: 1}
  cub: {based_on: wolf}
  pup: {based_on: cub}
wares: {rope: , lamp: , tent: }
