// Answering and judging one question after another.

import { Clock } from "./clock.js";
import {
  all,
  element,
  figure,
  isByTouch,
  isShown,
  make,
  one,
  onPress,
  sayProblem,
  showSection,
  tick,
  ticked,
  tidy,
} from "./dom.js";
import { Refused } from "./stores.js";

/**
 * @typedef {object} Entries What the form holds for one question.
 * @property {string} [answer]
 * @property {string[]} [option]
 * @property {string[]} [remarks]
 * @property {string[]} [reasons]
 * @property {string} [note]
 * @property {string[]} [wordings]
 */

/** @type {Record<string, string>} */
const STANDING = { accept: "You accepted it.", reject: "You rejected it.", edit: "You suggested an edit." };

export class QuestionScreen {
  #sitting;
  #onFinished;
  #position = 0;
  #clock = new Clock();
  /** The locked answer and the verdict that are on the screen. */
  #drawn = "";
  #answer = one("#answer", HTMLInputElement);
  #note = one("#note", HTMLTextAreaElement);

  /** @param {import("./sitting.js").Sitting} sitting @param {() => void} onFinished */
  constructor(sitting, onFinished) {
    this.#sitting = sitting;
    this.#onFinished = onFinished;
    onPress("[name=confidence]", (button) => this.#act(() => this.#lock(button.value)));
    onPress("[name=decision]", ({ value }) => this.#act(() => (value === "edit" ? this.#edit() : this.#judge(value))));
    onPress("#back", () => this.#act(() => this.#back()));
    onPress("#skip", () => this.#act(() => this.#skip()));
    onPress("#undo", () => this.#act(() => this.#undo()));
    onPress("#leave-edit", () => this.show());
    this.#note.addEventListener("change", () => this.#act(() => this.#saveNote()));
    for (const name of ["#question", "#editing"]) element(name).addEventListener("input", () => this.#keep());
    element("#rewording").addEventListener("submit", () => this.#act(() => this.#suggest()));
    element("#question").addEventListener("keydown", (event) => this.#onKeyDown(event));
  }

  get #question() {
    return this.#sitting.packet.questions[this.#position];
  }

  get #solve() {
    return this.#sitting.progress.solves.get(this.#question.token);
  }

  get #verdict() {
    return this.#sitting.progress.verdicts.get(this.#question.token);
  }

  /** The verdict that stands, or else the one that was undone. */
  get #lastVerdict() {
    return this.#verdict ?? this.#sitting.progress.undone.get(this.#question.token);
  }

  get #savedNote() {
    return this.#sitting.progress.notes.get(this.#question.token) ?? "";
  }

  get #state() {
    return `${this.#question.token} ${this.#solve?.at} ${this.#verdict?.decision}`;
  }

  /** @returns {Entries} */
  get #kept() {
    return this.#sitting.shelf.get(`form/${this.#question.token}`) ?? {};
  }

  /** Whether another tab has changed what the screen shows. */
  get isOutOfDate() {
    return this.#drawn !== this.#state;
  }

  /** Go to where the log leaves off. */
  findPlace() {
    const { last } = this.#sitting.progress;
    this.#position = Math.max(0, this.#placeOf(last?.token));
    if (this.#verdict || last?.event === "skip") this.#advance();
    this.#clock.seconds = 0;
  }

  show(notice = "") {
    const { question, options, language = "en" } = this.#question;
    const [solve, kept] = [this.#solve, this.#kept];
    const isLettered = [question, ...options].some((text) => text.match(this.#sitting.settings.namesByLetter));
    const labels = options.map((text, place) => (isLettered ? `(${String.fromCharCode(65 + place)}) ${text}` : text));
    showSection("question");
    element("#notice").textContent = notice;
    element("#place").textContent = `Question ${figure(this.#position + 1)} of ${figure(this.#sitting.total)}`;
    element("#text").textContent = question;
    for (const name of ["#text", "#options", "#locked-options", "#answer", "#wordings"]) element(name).lang = language;
    element("#solving").hidden = Boolean(solve);
    element("#judging").hidden = !solve;
    element("#locked-options").hidden = !solve || !options.length;
    this.#drawn = this.#state;
    if (solve) this.#drawJudging(solve, labels, kept);
    else this.#drawSolving(labels, kept);
    this.#drawStanding();
    // On a touch screen, a keyboard that opens unasked would hide the question.
    const canType = !solve && !options.length && !isByTouch();
    (canType ? this.#answer : element("#shown")).focus({ preventScroll: true });
  }

  /** @param {string[]} labels @param {Entries} kept */
  #drawSolving(labels, kept) {
    const choices = labels.map((label, place) => {
      const box = make("input", { type: "radio", name: "option", value: String(place) });
      return make("label", { className: "choice" }, box, make("span", { dir: "auto" }, label));
    });
    const clear = make("button", { type: "button", className: "quiet", id: "clear", lang: "en" }, "Clear my choice");
    clear.addEventListener("click", () => {
      tick("option", []);
      this.#keep();
      element("#shown").focus({ preventScroll: true });
    });
    element("#options").replaceChildren(...choices, clear);
    element("#open-answer").hidden = labels.length > 0;
    element("#chosen-answer").hidden = !labels.length;
    this.#answer.value = kept.answer ?? "";
    tick("option", kept.option ?? []);
    tick("remark", kept.remarks ?? []);
  }

  /** @param {import("./progress.js").Step} solve @param {string[]} labels @param {Entries} kept */
  #drawJudging(solve, labels, kept) {
    const remarks = (solve.remarks ?? []).map((name) => this.#sitting.settings.remarks[name]);
    element("#locked").textContent = [solve.answer, ...remarks].filter(Boolean).join(" · ");
    element("#locked-options").replaceChildren(...labels.map((label) => make("li", { dir: "auto" }, label)));
    tick("reason", kept.reasons ?? this.#lastVerdict?.reasons ?? []);
    this.#note.value = kept.note ?? this.#savedNote;
  }

  #drawStanding() {
    const verdict = this.#verdict;
    const isReticked = String(ticked("reason")) !== String(verdict?.reasons ?? []);
    const advice = isReticked ? "Judge it again to save these ticks." : "Judge it again to change that.";
    element("#standing").textContent = verdict ? `${STANDING[verdict.decision ?? ""]} ${advice}` : "";
    element("#skip-label").textContent = verdict ? "Next" : "Skip";
    one("#back", HTMLButtonElement).disabled = this.#position === 0;
    one("#undo", HTMLButtonElement).disabled = !this.#sitting.done;
  }

  /** Keep what has been entered and not yet saved, so that a reload or a skip does not lose it. */
  #keep() {
    const entries = this.#kept;
    if (isShown("editing")) {
      entries.wordings = all("#wordings textarea", HTMLTextAreaElement).map((box) => box.value);
    } else if (element("#judging").hidden) {
      Object.assign(entries, { answer: this.#answer.value, option: ticked("option"), remarks: ticked("remark") });
    } else {
      Object.assign(entries, { reasons: ticked("reason"), note: this.#note.value });
    }
    this.#sitting.shelf.set(`form/${this.#question.token}`, entries);
    sayProblem("");
    this.#drawStanding();
  }

  /** A press counts only for the screen on which it was made. @param {() => unknown} action */
  #act(action) {
    const pressedOn = this.#drawn;
    this.#sitting.act(() => pressedOn === this.#drawn && action());
  }

  /** @param {import("./progress.js").Step} step */
  async #saveTimed(step) {
    await this.#sitting.save({ ...step, token: this.#question.token, seconds: this.#clock.read() });
    this.#clock.seconds = 0;
  }

  /** @param {string} confidence */
  async #lock(confidence) {
    if (this.#solve) return;
    const [[choice], remarks, { options }] = [ticked("option"), ticked("remark"), this.#question];
    const answer = options.length ? (options[Number(choice)] ?? "") : tidy(this.#answer.value);
    if (!answer && remarks.every((name) => name === "seen-before")) throw new Refused(this.#sitting.settings.noAnswer);
    await this.#saveTimed({ event: "solve", answer, confidence, remarks });
    const top = scrollY;
    this.show();
    scrollTo(0, top);
    element("#judging").scrollIntoView({ block: "nearest" });
    element("#judge-step").focus();
  }

  /** @param {string} decision @param {import("./progress.js").Suggestion} [suggestion] */
  async #judge(decision, suggestion) {
    const [reasons, note] = [ticked("reason"), tidy(this.#note.value)];
    if (decision === "reject" && !reasons.length && !note) throw new Refused(this.#sitting.settings.noReason);
    await this.#saveTimed({ event: "verdict", decision, reasons, note, suggestion, answer: this.#solve?.answer });
    this.#sitting.shelf.set(`form/${this.#question.token}`, null);
    const before = this.#position;
    this.#advance();
    this.#showMoved(before);
    if (this.#sitting.done === this.#sitting.total) this.#onFinished();
  }

  /** A note is saved at once. A verdict that stands is given again with it. */
  async #saveNote() {
    const [note, { token }, verdict] = [tidy(this.#note.value), this.#question, this.#verdict];
    if (!this.#solve || note === this.#savedNote) return;
    if (!verdict) return this.#sitting.save({ event: "note", token, note });
    const { decision, reasons = [], suggestion } = verdict;
    if (decision === "reject" && !reasons.length && !note) throw new Refused(this.#sitting.settings.noReason);
    await this.#sitting.save({
      event: "verdict",
      token,
      decision,
      reasons,
      note,
      suggestion,
      answer: this.#solve.answer,
    });
  }

  #edit() {
    const { question, options = [] } = this.#lastVerdict?.suggestion ?? this.#question;
    const fields = (this.#kept.wordings ?? [question, ...options]).map((value, place) => {
      const id = `wording-${place}`;
      const label = make("label", { className: "minor", htmlFor: id }, place ? `Option ${place}` : "Question");
      return make("div", {}, label, make("textarea", { id, value, rows: place ? 2 : 6, dir: "auto" }));
    });
    element("#wordings").replaceChildren(...fields);
    showSection("editing");
  }

  async #suggest() {
    const shown = [this.#question.question, ...this.#question.options];
    const typed = all("#wordings textarea", HTMLTextAreaElement).map((box) => box.value);
    // Untouched text goes back exactly, although a box changes its line ends.
    const texts = typed.map((text, place) =>
      text === shown[place].replace(/\r\n?/g, "\n") ? shown[place] : tidy(text),
    );
    const [question, ...options] = texts;
    const longest = this.#sitting.settings.longestQuestion;
    if (texts.every((text, place) => text === shown[place])) throw new Refused("Nothing has changed yet.");
    if (!question || question.length > longest) {
      throw new Refused(`A question needs between 1 and ${figure(longest)} characters.`);
    }
    await this.#judge("edit", { question, options });
  }

  async #back() {
    await this.#saveNote();
    this.#position = Math.max(0, this.#position - 1);
    this.#showMoved();
  }

  async #skip() {
    const { done, total } = this.#sitting;
    const before = this.#position;
    await this.#saveNote();
    if (!this.#verdict) await this.#saveTimed({ event: "skip" });
    if (this.#verdict && before + 1 < total) this.#position += 1;
    else this.#advance();
    if (this.#position !== before) this.#showMoved(before);
    else if (done === total) this.#onFinished();
    else this.show("This is the only question left. To finish without it, open the menu.");
  }

  /** Withdraw the verdict on the question in hand, or else the latest one, and go to its question. */
  async #undo() {
    await this.#saveNote();
    const token = this.#verdict ? this.#question.token : [...this.#sitting.progress.verdicts.keys()].pop();
    await this.#sitting.save({ event: "undo", token });
    this.#position = this.#placeOf(token);
    this.#clock.seconds = 0;
    this.show("Your verdict is undone. Judge this question again.");
  }

  #showMoved(from = 0) {
    this.#clock.seconds = 0;
    this.show(this.#position < from ? "These are the ones that you skipped." : "");
  }

  /** Move to the next question that has no verdict, if there is another. */
  #advance() {
    const { packet, progress, total } = this.#sitting;
    for (let step = 1; step < total; step += 1) {
      const place = (this.#position + step) % total;
      if (!progress.verdicts.has(packet.questions[place].token)) {
        this.#position = place;
        return;
      }
    }
  }

  /** @param {string} [token] */
  #placeOf(token) {
    return this.#sitting.packet.questions.findIndex((question) => question.token === token);
  }

  /** No letter is a shortcut: typed outside a box, it goes on with the answer or the note. @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const isOnAnswer = target instanceof HTMLInputElement && target.form?.id === "solving";
    if (event.key === "Enter" && isOnAnswer) {
      event.preventDefault();
      element("#confidence").focus();
    }
    if (target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type !== "checkbox"))
      return;
    const buttons = all(`${this.#solve ? "#judging" : "#solving"} .thirds button`, HTMLButtonElement);
    const place = target instanceof HTMLButtonElement ? buttons.indexOf(target) : -1;
    const isOnNothing = target instanceof HTMLElement && target.tabIndex < 0;
    if (event.key === "ArrowRight" || event.key === "ArrowLeft") {
      event.preventDefault();
      buttons[(event.key === "ArrowRight" ? place + 1 : Math.max(place, 0) + 2) % 3].focus();
    } else if (event.key.length === 1 && (isOnNothing || event.key !== " ")) {
      const box = this.#solve ? this.#note : this.#answer;
      box.focus();
      box.setSelectionRange(box.value.length, box.value.length);
    }
  }
}
