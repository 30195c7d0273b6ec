// Puts a question: its options as buttons, and a field if it takes a number or a text.

import { button, capitalised, confirmed, drawing, element, fill, spoken } from "./dom.js";
import { drawn, folded } from "./events.js";
import { say } from "./language.js";
import { advice, forecast } from "./odds.js";
import { study } from "./study.js";

const IN_SIGHT = 3;

/** `goOn` makes a request of the game. Enter presses whatever has the class `entered`. */
export function questionParts(state, goOn) {
  const { question, turn } = state;
  const isTyped = question.numbers.length > 0 || question.longest_text > 0;
  // On a phone, a suggestion that is far down the menu would be out of sight.
  const isFarDown = question.options.findIndex(({ id }) => id === question.default) >= IN_SIGHT;
  const hasTurn = !isTyped && turn.length > (isFarDown ? 0 : 1);
  const hasRoster = state.status.some(({ type }) => type === "token");
  const answer = (id) => goOn("answer", id);
  const choosing = question.several && severalChooser(question, goOn);
  const take = choosing ? choosing.toggle : answer;

  const hopeless = question.options.filter(({ is_hopeless }) => is_hopeless);
  const isFolded = (option) => option.is_hopeless && hopeless.length < question.options.length;
  const offered = question.options.filter((option) => !isFolded(option));
  const hidden = question.options.filter(isFolded);
  const list = (options, first) =>
    element("ul.options", options.map((option, at) =>
      element("li", optionButton(question, option, first + at, take, hasTurn || choosing))));
  const summary = say("hopelessOptions", { count: hidden.length });
  return [
    question.events.map(hasRoster ? folded : drawn),
    heading(question.prompt),
    choosing && element("p.quiet", choosing.limits),
    (hasTurn || (choosing && turn.length > 0)) && turnButton(turn, goOn),
    offered.length > 0 && list(offered, 1),
    hidden.length > 0 && element("details", element("summary", summary), list(hidden, offered.length + 1)),
    choosing && choosing.done,
    isTyped && field(typingFor(question), (text) => goOn("answer_typed", text)),
    aids(state, goOn),
  ];
}

export const heading = (text) => element("h2", { id: "prompt" }, text);

/** `previews` has the forecasts of each option, in the question's order. */
export function showPreviews(container, question, previews) {
  for (const made of container.querySelectorAll(".option[data-id]")) {
    const at = question.options.findIndex(({ id }) => id === made.dataset.id);
    made.querySelectorAll(".forecast").forEach((place, which) =>
      fill(place, forecast(question.options[at].previews[which][0], previews[at][which])));
  }
}

function turnButton(turn, goOn) {
  const onclick = () => goOn("take_turn", turn.map(({ id }) => id));
  return element("button.option.whole.entered", { onclick },
    element("small", say(turn.length > 1 ? "suggestedTurn" : "suggested"), " "),
    element("b", turn.map(({ label }) => label).join(" · ")));
}

function aids(state, goOn) {
  const { again, canGoBack, question } = state;
  const hint = element("div", { id: "hint", "aria-live": "polite" });
  const showHint = async () => {
    const showing = study(state, ["hint"], hint, advice);
    hint.scrollIntoView({ block: "nearest" });
    await showing;
    hint.scrollIntoView({ block: "nearest" });
  };
  const hasChoice = question.options.length > 1 || question.numbers.length > 0;
  const repeat = say("again", { answers: again.join(" · ") });
  const buttons = [
    hasChoice && again.length > 0 && button(repeat, () => goOn("again"), { "aria-keyshortcuts": "n" }),
    canGoBack && button(say("back"), () => goOn("back")),
    hasChoice && button(say("hint"), showHint, { "aria-keyshortcuts": "h" }),
  ];
  return [element("p.chips", buttons), hint];
}

/** Options are switched on and off, and one more button takes those that are on. */
function severalChooser({ several: [least, most] }, goOn) {
  const chosen = new Set();
  const done = element("button.primary", { onclick: () => goOn("answer_several", [...chosen]) });
  const update = () => {
    done.textContent = say("takeChosen", { count: chosen.size });
    done.disabled = chosen.size < least || chosen.size > most;
  };
  const toggle = (id, made) => {
    if (!chosen.delete(id)) chosen.add(id);
    made.setAttribute("aria-pressed", chosen.has(id));
    document.querySelector(".whole")?.classList.remove("entered");
    update();
  };
  done.classList.add("entered");
  update();
  const limits = least === most ? say("chooseExactly", { count: most }) : say("chooseBetween", { least, most });
  return { toggle, done, limits };
}

function optionButton(question, option, place, take, isEnterTaken) {
  const { id, label, cautions, refusal, is_hopeless } = option;
  const isSuggested = question.suggested.includes(id);
  const isEntered = !isEnterTaken && (isSuggested || question.options.length === 1);
  // Where the answer is a number, a key must never stand for another number.
  const key = question.is_numeric ? id : String(place);
  const hasKey = key.length === 1 && question.numbers.length === 0 && !question.longest_text;
  const choose = async ({ currentTarget }) => {
    if (refusal !== null) return;
    const doubt = [say("isHopeless", { label }), cautions.join(" "), say("takeAnyway")];
    const isSafe = !is_hopeless || currentTarget.getAttribute("aria-pressed") === "true";
    if (isSafe || (await confirmed(...doubt))) take(id, currentTarget);
  };
  return element(
    `button.option${isSuggested && !question.several ? ".default" : ""}${isEntered ? ".entered" : ""}`,
    {
      onclick: choose,
      "data-id": id,
      "aria-keyshortcuts": hasKey && key,
      "aria-disabled": refusal !== null && "true",
      "aria-pressed": question.several && "false",
    },
    element(
      "span.label",
      hasKey && drawing("kbd", key),
      element("b", label),
      " ",
      isSuggested && question.options.length > 1 && element("small", say("suggested"), " "),
    ),
    description(option),
    cautions.map((caution) => element("span.caution", spoken(say("warning")), caution, " ")),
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
    element("span.forecast", element("span.subject", label, " "), drawing("span.doubt", "…")),
  ]);
  return [...parts, line(details.slice(used))];
}

function typingFor(question) {
  const ranges = question.numbers.map(([least, most]) =>
    say(most === undefined ? "typeNumberUp" : "typeNumber", { least, most }));
  return {
    label: ranges.join(" ") || say("typeText", { count: question.longest_text }),
    isDigits: question.is_numeric && !question.numbers.join().includes("-"),
    usual: question.default,
    placeholder: question.suggested.length === 0 && question.default_label,
  };
}

/** A refusal is shown in it, so that the two are in view together. */
export function field({ label, isDigits, usual = null, placeholder = false }, answer) {
  const input = element("input", {
    id: "typed",
    autocomplete: "off",
    inputmode: isDigits && "numeric",
    placeholder,
    required: usual === null,
    "aria-describedby": "refused",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value.trim().normalize("NFC") || usual || "");
  };
  return element("form", { onsubmit },
    element("label", { for: "typed" }, label),
    element("div", { id: "refused", role: "alert" }),
    input,
    element("button", say("answer")));
}
