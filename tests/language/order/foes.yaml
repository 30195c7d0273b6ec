foes:
  rat: {pair: "return tens * 10 + ones"}
