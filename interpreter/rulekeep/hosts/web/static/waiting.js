// What stands where the question would: a die to roll, a screen to hand over, or the end.

import { button, capitalised, element } from "./dom.js";
import { say } from "./language.js";
import { field, heading } from "./question.js";

const primary = (label, onclick) => element("button.primary.entered", { onclick }, label);

export function dieParts({ prompt, faces }, goOn) {
  const give = (face) => goOn("answer", face);
  const faceButton = ([face, name]) => {
    const isKey = /^\d$/.test(face) && faces.every(([each]) => each.length === 1);
    return button(name, () => give(face), { "aria-keyshortcuts": isKey && face });
  };
  return [
    heading(prompt),
    faces.length > 0
      ? element("p.chips.faces", faces.map(faceButton))
      : field({ label: say("typeFace"), usual: "" }, give),
    primary(say("rollForMe"), () => give("")),
  ];
}

/** The one who has the screen reads to the end first. */
export const leavingParts = (name, clear) =>
  [heading(say("nextIs", { name })), primary(say("clearScreen"), clear)];

export const passingParts = (name, goOn) =>
  [heading(say("passTo", { name })), primary(say("iAm", { name }), () => goOn("hand_over"))];

export function endingParts(result, playAgain) {
  const words = result && capitalised(result);
  const title = heading(words ? say("theEndWith", { result: words }) : say("theEnd"));
  title.className = "ending";
  return [title, element("button.primary", { onclick: playAgain }, say("playAgain"))];
}

/** Who plays each seat: a person, or one of these policies. */
export function seatParts(seats, policies, goOn) {
  const players = [["person", say("person")], ...policies.map((policy) => [policy, say("computer", { policy })])];
  const row = ({ id, name, player }) => {
    const option = ([value, label]) => element("option", { value, selected: value === player }, label);
    const onchange = ({ target }) => goOn("seat", `${id}=${target.value}`);
    return element("label.seat", name, element("select", { onchange }, players.map(option)));
  };
  return seats.length > 1 ? [element("h2", say("whoPlays")), seats.map(row)] : [];
}
