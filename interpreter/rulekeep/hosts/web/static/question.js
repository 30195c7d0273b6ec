// Puts a question: its options as buttons, and a field if it takes a number or a text.

import { capitalised, confirmed, drawing, element, spoken } from "./dom.js";
import { shown } from "./events.js";
import { forecast } from "./odds.js";

/** `answer` is called with the id of what is chosen or typed. */
export function questionParts(question, answer) {
  const hopeless = question.options.filter(({ is_hopeless }) => is_hopeless);
  const isFolded = (option) => option.is_hopeless && hopeless.length < question.options.length;
  const offered = question.options.filter((option) => !isFolded(option));
  const folded = question.options.filter(isFolded);
  const list = (options, first) =>
    element("ul.options", options.map((option, at) =>
      element("li", button(question, option, first + at, answer))));
  const summary = `${folded.length} hopeless option${folded.length === 1 ? "" : "s"}`;
  return [
    ...shown(question.events),
    element("h2", { id: "prompt" }, question.prompt),
    offered.length > 0 && list(offered, 1),
    folded.length > 0 &&
      element("details", element("summary", summary), list(folded, offered.length + 1)),
    (question.numbers.length > 0 || question.longest_text > 0) && field(question, answer),
  ].filter(Boolean);
}

/** `previews` has the forecasts of each option, in the question's order. */
export function showPreviews(container, question, previews) {
  for (const made of container.querySelectorAll(".option")) {
    const at = question.options.findIndex(({ id }) => id === made.dataset.id);
    made.querySelectorAll(".forecast").forEach((place, which) => {
      const parts = forecast(question.options[at].previews[which][0], previews[at][which]);
      place.replaceChildren(...parts);
    });
  }
}

function button(question, option, place, answer) {
  const { id, label, cautions, refusal, is_hopeless } = option;
  const isDefault = id === question.default;
  // Where the answer is a number, a key must never stand for another number.
  const key = question.is_numeric ? id : String(place);
  const hasKey = key.length === 1 && question.numbers.length === 0 && !question.longest_text;
  const choose = async () => {
    if (refusal !== null) return;
    const doubt = [`${label} is hopeless`, cautions.join(" "), "Take it anyway"];
    if (!is_hopeless || (await confirmed(...doubt))) answer(id);
  };
  return element(
    `button.option${isDefault ? ".default" : ""}`,
    {
      onclick: choose,
      "data-id": id,
      "aria-keyshortcuts": hasKey && key,
      "aria-disabled": refusal !== null && "true",
    },
    element(
      "span.label",
      hasKey && drawing("kbd", key),
      element("b", label),
      " ",
      isDefault && question.options.length > 1 && element("small", "Suggested "),
    ),
    description(option),
    cautions.map((caution) => element("span.caution", spoken("Warning: "), caution, " ")),
    refusal !== null && element("span.details", capitalised(refusal)),
  );
}

/** Each preview follows the details that its author gave before it. */
function description({ details, previews }) {
  const line = (texts) =>
    texts.length > 0 && element("span.details", texts.map((text) => element("span", text, " ")));
  let used = 0;
  const parts = previews.flatMap(([label, detailsBefore]) => [
    line(details.slice(used, (used = detailsBefore))),
    element("span.forecast", element("span.subject", label, " "), drawing("span.bar.wide")),
  ]);
  return [...parts, line(details.slice(used))];
}

function field(question, answer) {
  const isTypedDefault = !question.options.some(({ id }) => id === question.default);
  const input = element("input", {
    id: "typed",
    autocomplete: "off",
    inputmode: question.is_numeric && !question.numbers.join().includes("-") && "numeric",
    placeholder: isTypedDefault && question.default,
    required: question.default === null,
  });
  const wanted = question.numbers.join(", or ") || `up to ${question.longest_text} letters`;
  const submit = (event) => {
    event.preventDefault();
    answer(input.value.trim().normalize("NFC") || question.default || "");
  };
  return element(
    "form",
    { onsubmit: submit },
    element("label", { for: "typed" }, `${question.options.length ? "Or type" : "Type"} ${wanted}`),
    input,
    element("button", "Answer"),
  );
}
