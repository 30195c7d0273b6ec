heroes:
  jo: {based_on: kit, rank: adept, naps: 2}
patch:
  - {at: settings.full_rests, set: true}
