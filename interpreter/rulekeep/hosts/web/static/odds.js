// Draws chances as bars. Every bar has its figure beside it in words.

import { drawing, element, part } from "./dom.js";
import { say } from "./language.js";

const COLOURS = 6;

/** The parts of one preview on an option's button. */
export function forecast(label, { figure, chance, shares, outcomes, doubt }) {
  const name = element("span.subject", label, " ");
  if (doubt) return [name, element("span.doubt", doubt, " ")];
  if (chance !== undefined) {
    return [name, drawing("span.bar", part("i", chance)), element("span.figure", figure, " ")];
  }
  if (shares) {
    const most = Math.max(...shares);
    const columns = shares.length > 1 ? shares.map((share) => part("i", share / most)) : [];
    return [name, drawing("span.columns", columns), element("span.figure", figure, " ")];
  }
  const possible = outcomes
    .map((outcome, at) => ({ ...outcome, colour: `colour-${at % COLOURS}` }))
    .filter(({ isPossible }) => isPossible);
  const key = ({ label, figure, colour }) =>
    element(`span.${colour}`, `${label} `, element("b", figure), " ");
  return [
    name,
    drawing("span.bar.wide", possible.map(({ share, colour }) => part(`i.${colour}`, share))),
    element("span.legend", possible.map(key)),
  ];
}

/** The answer of the odds box. */
export function distribution({ rows, leftOut, leftOutChance, mean, unresolved, reason }) {
  const most = Math.max(...rows.map(({ share }) => share));
  const hasTail = rows.some(({ atLeast }) => atLeast);
  const hasFractions = rows.every(({ fraction }) => fraction);
  const titles = ["result", "chance", hasFractions && "exactly", hasTail && "atLeast"].filter(Boolean);
  const row = ({ label, share, chance, fraction, atLeast }) =>
    element(
      "tr",
      element("th", { scope: "row" }, label),
      element("td.chance", drawing("span.bar", part("i", share / most)), chance),
      hasFractions && element("td", fraction),
      hasTail && element("td", atLeast),
    );
  const head = element("tr", titles.map((title) => element("th", say(title))));
  const table = element("table", element("thead", head), element("tbody", rows.map(row)));
  return [
    mean && element("p", element("b", say("mean", { mean }))),
    unresolved && rows.length > 0 && element("p", say("unresolved", { chance: unresolved })),
    unresolved && element("p", say(`unresolved:${reason ?? "time"}`)),
    leftOut > 0 && element("p.quiet", say("leftOut", { count: leftOut, chance: leftOutChance })),
    rows.length > 0 && element("div.table.distribution", { tabindex: 0 }, table),
  ];
}

/** How each answer fared in trials. */
export function advice({ title, rows, remark }) {
  const row = ([label, figure]) =>
    element("tr", element("th", { scope: "row" }, label), element("td", figure));
  const table = element("table", element("caption", title), element("tbody", rows.map(row)));
  return [element("div.table.advice", table), element("p.quiet", remark)];
}
