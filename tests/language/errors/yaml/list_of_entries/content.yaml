monsters:
  - rat  # error: write each entry as `its_id:`
