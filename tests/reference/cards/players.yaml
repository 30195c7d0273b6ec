players:
  ann: {}
  bob: {}
  cat: {}
