flags:
  cutters_saved:
  pedlar_spared:
  knows_her_name:

counters:
  proof:
