// Long work, such as a hint, is done by a second worker on a copy of the game, so play can go on.

import { button, element, fill, problem } from "./dom.js";
import { Cancelled, Interpreter } from "./interpreter.js";
import { say } from "./language.js";

const interpreter = new Interpreter();
let place = null; // Where the work in hand will be shown.

export const prepareToStudy = () => interpreter.start();

/** Gives up any work whose place has left the page. */
export function abandonStudy() {
  if (interpreter.isBusy && !place.isConnected) interpreter.stop();
}

/** Fills `where` with what `draw` makes of the reply, for the game that is in this state. */
export async function study(state, request, where, draw) {
  if (interpreter.isBusy) interpreter.stop();
  place = where;
  const cancel = button(say("cancel"), () => {
    where.closest("[tabindex]").focus({ preventScroll: true });
    interpreter.stop();
  });
  const working = element("p.chips.working", element("span", say("working")), cancel);
  fill(where, working);
  let parts = [];
  try {
    await interpreter.ask("follow", state.save, state.viewer);
    parts = draw(await interpreter.ask(...request));
  } catch (error) {
    if (!(error instanceof Cancelled)) parts = [problem(error.message)];
  }
  if (working.isConnected) fill(where, parts);
}
