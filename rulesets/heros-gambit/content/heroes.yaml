heroes:
  arden:
    name: Arden
    epithet: the blade
    background: A farrier's son. He stands in front, so that the blows fall on him.
    attributes: {strength: 3, dexterity: 1, wisdom: 1, constitution: 2, charisma: 2}
    skills: {combat: 2, survival: 1, presence: 1}
    favourites: [slash, cleave, hammer_blow, guard, rally]
    orders: {feats: [cleave], fallback: slash}
  sil:
    name: Sil
    epithet: the shadow
    background: A poacher, twice pardoned. She is the fastest, and never short of a knife.
    attributes: {strength: 1, dexterity: 3, wisdom: 1, constitution: 2, charisma: 1}
    skills: {stealth: 2, survival: 2}
    speed: 60
    favourites: [knife, backstab, heartseeker, snare]
    orders: {feats: [knife], fallback: knife, retries: 1}
  lyra:
    name: Lyra
    epithet: the flame
    background: A novice, expelled over the library. She burns from afar, and mends what is left.
    attributes: {dexterity: 1, intelligence: 3, wisdom: 3, constitution: 1, charisma: 1}
    skills: {arcana: 2, faith: 1}
    favourites: [spark, firebolt, inferno, mend]
    orders: {feats: [firebolt], fallback: spark}
