heroes: {kit: }
