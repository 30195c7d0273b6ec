// What the export says of this game.

export const settings = JSON.parse(document.body.dataset.settings);
