// Draws chances as bars. Every bar has its figure beside it in words.

import { capitalised, drawing, element, part } from "./dom.js";

const NEGLIGIBLE = 1 / 2000;
const COLOURS = 6;

/** Only a certainty is 100%, and only an impossibility is 0%. */
export function percent(share, places = 1) {
  const rounded = Number((100 * share).toFixed(places));
  const least = 10 ** -places;
  if (rounded === 0 && share > 0) return `<${least.toFixed(places)}%`;
  if (rounded === 100 && share < 1) return `>${(100 - least).toFixed(places)}%`;
  return `${rounded}%`;
}

/** The parts of one preview on an option's button. */
export function forecast(label, { chance, mean, outcomes, unresolved }) {
  const name = element("span.subject", label, " ");
  const doubt = unresolved > NEGLIGIBLE && element("span.legend", `${percent(unresolved)} unresolved`);
  if (chance !== undefined) {
    const bar = drawing("span.bar", part("i", chance));
    return [name, bar, element("span.figure", percent(chance), " "), doubt];
  }
  if (mean !== undefined) {
    const most = Math.max(...outcomes.map(({ share }) => share));
    const isSure = outcomes.length === 1;
    const columns = isSure ? [] : outcomes.map(({ share }) => part("i", share / most));
    const figure = element("span.figure", isSure ? mean : `mean ${mean}`, " ");
    return [name, drawing("span.columns", columns), figure, doubt];
  }
  const possible = outcomes
    .map((outcome, at) => ({ ...outcome, colour: `colour-${at % COLOURS}` }))
    .filter(({ share }) => share > 0);
  const key = ({ label, share, colour }) =>
    element(`span.${colour}`, `${capitalised(label)} `, element("b", percent(share)), " ");
  return [
    name,
    drawing("span.bar.wide", possible.map(({ share, colour }) => part(`i.${colour}`, share))),
    element("span.legend", possible.map(key)),
    doubt,
  ];
}

/** The answer of the odds box. */
export function distribution({ rows, leftOut, mean, unresolved }) {
  const most = Math.max(...rows.map(({ share }) => share));
  const hasTail = rows.some(({ atLeast }) => atLeast !== null);
  const hasFractions = !unresolved && rows.every(({ fraction }) => fraction);
  const titles = ["Result", "Chance", hasFractions && "Exactly", hasTail && "At least"];
  const row = ({ label, share, fraction, atLeast }) =>
    element(
      "tr",
      element("th", { scope: "row" }, label),
      element("td.chance", drawing("span.bar", part("i", share / most)), percent(share, 2)),
      hasFractions && element("td", fraction),
      hasTail && element("td", percent(atLeast, 2)),
    );
  const head = element("tr", titles.filter(Boolean).map((title) => element("th", title)));
  const table = element("table", element("thead", head), element("tbody", rows.map(row)));
  const doubt = `Unresolved: ${percent(unresolved, 2)}. A chance may be up to that much higher.`;
  return [
    mean !== null && element("p", "Mean ", element("b", mean)),
    unresolved > 0 && element("p", doubt),
    rows.length > 0 && element("div.table.distribution", table),
    leftOut > 0 && element("p.quiet", `${leftOut} more results are left out.`),
  ].filter(Boolean);
}
