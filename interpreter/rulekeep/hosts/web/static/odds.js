// Draws chances as bars. Every bar has its figure beside it in words.

import { drawing, element, part } from "./dom.js";

const COLOURS = 6;

/** The parts of one preview on an option's button. */
export function forecast(label, { figure, chance, shares, outcomes }) {
  const name = element("span.subject", label, " ");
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
    .filter(({ figure }) => figure !== "0%");
  const key = ({ label, figure, colour }) =>
    element(`span.${colour}`, `${label} `, element("b", figure), " ");
  return [
    name,
    drawing("span.bar.wide", possible.map(({ share, colour }) => part(`i.${colour}`, share))),
    element("span.legend", possible.map(key)),
  ];
}

/** The answer of the odds box. */
export function distribution({ rows, leftOut, mean, unresolved }) {
  const most = Math.max(...rows.map(({ share }) => share));
  const hasTail = rows.some(({ atLeast }) => atLeast);
  const hasFractions = rows.every(({ fraction }) => fraction);
  const titles = ["Result", "Chance", hasFractions && "Exactly", hasTail && "At least"];
  const row = ({ label, share, chance, fraction, atLeast }) =>
    element(
      "tr",
      element("th", { scope: "row" }, label),
      element("td.chance", drawing("span.bar", part("i", share / most)), chance),
      hasFractions && element("td", fraction),
      hasTail && element("td", atLeast),
    );
  const head = element("tr", titles.filter(Boolean).map((title) => element("th", title)));
  const table = element("table", element("thead", head), element("tbody", rows.map(row)));
  return [
    mean && element("p", "Mean ", element("b", mean)),
    unresolved && element("p", `Unresolved: ${unresolved}.`),
    rows.length > 0 && element("div.table.distribution", table),
    leftOut > 0 && element("p.quiet", `${leftOut} more results are left out.`),
  ].filter(Boolean);
}
