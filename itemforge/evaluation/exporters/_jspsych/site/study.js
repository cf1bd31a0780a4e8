/** @typedef {{id: string, text: string, options: string[], wording: string}} Question */
/** @typedef {Record<string, any>} Trial */

/** What the page's other scripts define: jsPsych, its plugins, `settings` and `questions`. */
const loaded = /** @type {Record<string, any>} */ (globalThis);
/** @type {Record<string, string>} */
const words = loaded.settings.words;
const LIBRARY = ["initJsPsych", "jsPsychHtmlButtonResponse", "jsPsychSurveyMultiChoice", "jsPsychSurveyText"];

/**
 * HTML that shows the text as it is, also inside an attribute.
 * @param {string} text
 */
function escaped(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** @param {string} text */
function paragraph(text, kind = "") {
  return `<p class="text ${kind}">${escaped(text)}</p>`;
}

/**
 * A value from the link. One that was opened by hand may still have a placeholder there.
 * @param {string} name
 */
function fromLink(name) {
  const value = new URLSearchParams(location.search).get(name)?.trim() ?? "";
  return /^(\{\{|\$\{)/.test(value) ? "" : value;
}

/** A name for this visit, which a reload before the end keeps. Names sort by time, and so do the saved files. */
function sittingName() {
  const name = history.state ?? `s${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16)}`;
  history.replaceState(name, "");
  return name;
}

/**
 * The link's list, counted round. Else one that the name decides, so that whoever comes back gets the same.
 * @param {string} participant
 */
function listNumber(participant) {
  if (/^[1-9]\d{0,8}$/.test(fromLink("list"))) {
    return ((Number(fromLink("list")) - 1) % loaded.settings.lists) + 1;
  }
  let hash = 0;
  for (const byte of new TextEncoder().encode(participant)) {
    hash = Math.imul(hash ^ byte, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return ((hash >>> 0) % loaded.settings.lists) + 1;
}

/**
 * A page with buttons. `pressed` gets the place of the one that was, which is not stored as an answer.
 * @param {string} stimulus
 * @param {string[]} choices
 * @param {(place: number) => void} pressed
 */
function page(stimulus, choices, pressed = () => {}) {
  return {
    type: loaded.jsPsychHtmlButtonResponse,
    stimulus,
    choices: choices.map(escaped),
    button_layout: "flex",
    save_trial_parameters: { stimulus: false },
    on_load: () => scrollTo(0, 0),
    on_finish: (/** @type {Trial} */ trial) => {
      pressed(trial.response);
      delete trial.response;
    },
  };
}

/**
 * @param {Question} question
 * @param {string} count
 * @param {Map<string, Trial>} answers
 */
function asking(question, count, answers) {
  const prompt = `<span class="text" id="prompt">${escaped(question.text)}</span>`;
  const asked = { name: question.id, prompt, required: true };
  const isChoice = question.options.length > 0;
  return {
    type: isChoice ? loaded.jsPsychSurveyMultiChoice : loaded.jsPsychSurveyText,
    preamble: paragraph(count, "count"),
    questions: [isChoice ? { ...asked, options: question.options.map(escaped) } : asked],
    button_label: escaped(words.next),
    data: { wording: question.wording },
    on_load: () => {
      document.querySelector("input[type=text]")?.setAttribute("aria-labelledby", "prompt");
      scrollTo(0, 0);
    },
    on_finish: (/** @type {Trial} */ trial) => answers.set(question.id, trial),
  };
}

/**
 * Pages that ask which questions were known. They come last, so that they sway no answer and no time.
 * @param {Question[]} questions
 * @param {Map<string, Trial>} answers
 */
function askingSeenBefore(questions, answers) {
  let anySeen = false;
  const yesOrNo = [words.yes, words.no];
  const any = paragraph(words.seen_any);
  const each = questions.map(({ id, text }) => {
    const stimulus = paragraph(words.seen_this) + paragraph(text, "quoted");
    return page(stimulus, yesOrNo, (place) => Object.assign(answers.get(id) ?? {}, { seen_before: place === 0 }));
  });
  return [
    page(any, yesOrNo, (place) => {
      anySeen = place === 0;
    }),
    { timeline: each, conditional_function: () => anySeen },
  ];
}

/**
 * @param {string} html
 * @param {Record<string, () => void>} buttons
 */
function show(html, buttons = {}) {
  document.body.innerHTML = `<main class="notice">${html}</main>`;
  for (const [textContent, onclick] of Object.entries(buttons)) {
    const button = Object.assign(document.createElement("button"), { className: "jspsych-btn", textContent, onclick });
    document.querySelector("main")?.append(button, " ");
  }
}

/** @param {BeforeUnloadEvent} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}

/**
 * @param {string} message
 * @param {Record<string, () => void>} buttons
 */
function thank(message, buttons = {}) {
  removeEventListener("beforeunload", askBeforeLeaving);
  history.replaceState(null, "");
  const code = loaded.settings.completionCode;
  const closing = code ? paragraph(words.code) + paragraph(code, "code") : "";
  show(paragraph(`${words.thanks} ${message}`) + closing, buttons);
}

/**
 * @param {Trial} data
 * @param {string} name
 */
function download(data, name) {
  data.localSave("json", name);
  const message = words.saved.replace("{file}", name);
  thank(message, { [words.save_again]: () => download(data, name) });
}

/**
 * Sends the data as one line of JSON. The code is shown only once it is stored, or saved as a file.
 * @param {Trial} data
 * @param {string} name
 */
async function send(data, name) {
  show(paragraph(words.sending));
  const request = { method: "POST", body: `${data.json()}\n`, signal: AbortSignal.timeout(30_000) };
  const response = await fetch(loaded.settings.saveUrl, request).catch(() => null);
  if (response?.ok) {
    thank(words.sent);
  } else {
    show(paragraph(words.not_sent), {
      [words.try_again]: () => send(data, name),
      [words.save_instead]: () => download(data, name),
    });
  }
}

/**
 * @param {Question[]} questions
 * @param {Record<string, string | number>} who
 */
async function run(questions, who) {
  const jsPsych = loaded.initJsPsych();
  jsPsych.data.addProperties(who);
  const answers = new Map();
  const progress = (/** @type {number} */ number) =>
    words.progress.replace("{number}", `${number}`).replace("{total}", `${questions.length}`);
  await jsPsych.run([
    page(paragraph(words.welcome), [words.start], () => addEventListener("beforeunload", askBeforeLeaving)),
    ...questions.map((question, place) => asking(question, progress(place + 1), answers)),
    ...(loaded.settings.askSeenBefore ? askingSeenBefore(questions, answers) : []),
  ]);
  (loaded.settings.saveUrl ? send : download)(jsPsych.data.get(), `answers-${who.sitting}.json`);
}

function start() {
  if (!LIBRARY.every((name) => name in loaded)) {
    show(paragraph("jsPsych is missing. If this is your study, run `npm install` in the folder that holds site/."));
    return;
  }
  const sitting = sittingName();
  const prolific = Object.fromEntries(["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"].map((name) => [name, fromLink(name)]));
  const participant = prolific.PROLIFIC_PID || fromLink("participant") || sitting;
  const list = listNumber(participant);
  const script = Object.assign(document.createElement("script"), { src: `lists/list-${list}.js` });
  script.onload = () => run(loaded.questions, { participant, ...prolific, sitting, list });
  script.onerror = () => show(paragraph(words.not_loaded));
  document.head.append(script);
}

start();
