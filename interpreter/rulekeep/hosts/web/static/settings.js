// What the export says of this game, and the page's own words, which are all in words.py.

export const settings = JSON.parse(document.body.dataset.settings);

/** `say("nextIs", {name})` */
export const say = (key, gaps = {}) =>
  settings.words[key].replace(/\{(\w+)\}/g, (_, name) => gaps[name]);
