// Archive text enters the page only as text nodes.
const PAUSE_MS = 250;
const CHANNELS = { bm25: "shared words", entity: "a shared name", cosine: "similar meaning" };
const [form, question, status, reply] = ["form", "question", "status", "reply"].map((id) =>
  document.getElementById(id),
);
let timer;
let inFlight;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function confidence(probability) {
  if (probability >= 0.9) return "almost certainly";
  return probability >= 0.7 ? "very likely" : "probably";
}

function folded(title, items) {
  const list = element("ul", {}, ...items.filter(Boolean).map((item) => element("li", {}, item)));
  return element("details", {}, element("summary", {}, title), list);
}

function reasons(why) {
  return [
    why.channels.length && `Found by ${why.channels.map((name) => CHANNELS[name]).join(", ")}.`,
    why.shared_entities.length && `Both are about ${why.shared_entities.join(" and ")}.`,
    `Your question was read as “${why.read_as}”`,
    `The two are ${Math.max(0, Math.round(100 * why.cosine))}% alike in meaning.`,
  ];
}

function card(result, answered) {
  const facts = [result.date?.slice(0, 10), result.category, result.source].filter(Boolean);
  const link =
    /^https?:\/\//i.test(result.url ?? "") &&
    element("a", { href: result.url, rel: "noopener noreferrer" }, "Open the source");
  return element(
    "article",
    { className: answered ? "answered" : "" },
    element("h3", {}, result.subject),
    result.conflicts.length &&
      element("p", { className: "conflict" }, `Not the same: ${result.conflicts.join("; ")}.`),
    result.answer && element("p", { className: "answer" }, result.answer),
    element("p", { className: "facts" }, facts.join(" · "), link && " · ", link),
    result.other_answers.length &&
      folded(`Other answers (${result.other_answers.length})`, result.other_answers),
    folded("Why it matched", reasons(result.explanation)),
  );
}

function namesLine(names) {
  const said = names.map(({ text, entities }) => {
    const meaning = entities.join(" or ");
    return !meaning || meaning.toLowerCase() === text.toLowerCase()
      ? meaning || text
      : `“${text}” is ${meaning}`;
  });
  return names.length && element("p", { className: "names" }, `Recognised: ${said.join("; ")}`);
}

function say(message, verdict, ...nodes) {
  Object.assign(status, { textContent: message, className: verdict });
  reply.replaceChildren(...nodes.filter(Boolean));
}

function show({ verdict, names, results }) {
  const answer = verdict === "answered" && results[0];
  const related = results.slice(answer ? 1 : 0);
  const messages = {
    answered: answer && `This was ${confidence(answer.probability)} asked before.`,
    related: "No sure answer, but these questions are related.",
    none: "Nothing like this has been asked yet.",
  };
  say(
    messages[verdict],
    verdict,
    namesLine(names),
    answer && card(answer, true),
    related.length && element("h2", {}, "Related questions"),
    ...related.map((result) => card(result, false)),
  );
}

async function ask() {
  clearTimeout(timer);
  inFlight?.abort();
  const subject = question.value.trim();
  if (!subject) return say("", "");
  inFlight = new AbortController();
  try {
    const response = await fetch("ask", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ subject, explain: true, top: 4 }),
      signal: inFlight.signal,
    });
    const body = await response.json();
    return response.ok ? show(body) : say(body.detail, "related");
  } catch (error) {
    if (error.name !== "AbortError") say("The server did not reply. Try again.", "related");
  }
}

question.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
