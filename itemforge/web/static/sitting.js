// One reviewer at work: the packet, the log, and saving each step before the next is shown.
import { element, figure, interrupt, one, sayProblem, showBanner } from "./dom.js";
import { Progress } from "./progress.js";
import { BrowserStore, Refused, ServerStore, Shelf } from "./stores.js";

/**
 * @typedef {import("./progress.js").Step} SittingStep
 * @typedef {object} Settings
 * @property {boolean} served
 * @property {string} answersName
 * @property {string} namesByLetter the pattern of a text such as "both A and B"
 * @property {Record<string, string>} remarks
 * @property {string} noAnswer
 * @property {string} noReason
 * @property {number} longestStep
 * @property {number} longestQuestion
 */

/** Another tab or device got there first. The step is not saved, and the log has caught up. */
class Overtaken extends Error {}

export class Sitting {
  /** @type {import("./progress.js").Packet} */ packet = JSON.parse(element("#packet").textContent ?? "");
  /** @type {Settings} */ settings = JSON.parse(element("#settings").textContent ?? "");
  shelf = new Shelf(`questions/${this.packet.packet}`);
  /** @type {SittingStep[]} */ steps = [];
  progress = new Progress([]);
  /** Called when steps from elsewhere have come in. */
  onNews = () => {};
  #store = this.settings.served ? new ServerStore() : new BrowserStore(this.shelf);
  #queue = Promise.resolve();

  get total() {
    return this.packet.to_write || this.packet.questions.length;
  }

  get done() {
    return this.packet.to_write ? this.progress.drafts : this.progress.verdicts.size;
  }

  /** Run `action` once those before it have ended, and say why if it is refused. @param {() => unknown} action */
  act(action) {
    this.#queue = this.#queue.then(async () => {
      try {
        await action();
      } catch (error) {
        if (error instanceof Overtaken) {
          this.onNews();
          interrupt("Open twice", "Your work had moved on in another tab or device, so this step was not saved.");
        } else {
          sayProblem(error instanceof Refused ? error.message : "Something went wrong. Please reload the page.");
        }
      }
    });
    return this.#queue;
  }

  /** Resolves once `step` is saved. Call it within `act`. @param {SittingStep} step @param {string} [example] */
  async save(step, example) {
    if (JSON.stringify(step).length > this.settings.longestStep) {
      throw new Refused("That is too long to save. Shorten it.");
    }
    if (this.#store instanceof BrowserStore) this.#store.restore(this.steps);
    const known = this.steps.length;
    this.#takeIn(await this.#store.exchange(known, step, example));
    if (!this.settings.served && !this.shelf.isDurable) {
      showBanner("This browser is not saving. Download your answers before you close the page.");
    }
    const saved = this.steps[known];
    if (!saved || gist(saved) !== gist(step)) throw new Overtaken();
  }

  /** Take in what other tabs and devices have saved. Call it within `act`. */
  async catchUp() {
    const known = this.steps.length;
    this.#takeIn(await this.#store.exchange(known));
    if (this.steps.length !== known) this.onNews();
  }

  /** The answers file: a line of JSON a step. */
  answers() {
    const stamp = { format: 1, packet: this.packet.packet, by: { name: this.packet.reviewer, kind: "person" } };
    return this.steps.map(({ event, ...rest }) => `${JSON.stringify({ event, ...stamp, ...rest })}\n`).join("");
  }

  /** Add the steps of an answers file that this browser lacks, and return how many. @param {string} text */
  async load(text) {
    const held = new Set(this.steps.map((step) => step.at));
    const lacking = parseAnswers(text, this.packet.packet).filter((step) => !held.has(step.at));
    await this.catchUp();
    for (const step of lacking) await this.save(step);
    this.progress = new Progress(this.steps);
    this.drawTally();
    return lacking.length;
  }

  drawTally() {
    const { done, total } = this;
    const minutes = Math.max(1, Math.round(((this.progress.pace ?? Number.NaN) * (total - done)) / 60));
    const time = minutes < 100 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
    const left = minutes && done < total ? ` · ${time} left` : "";
    const verb = this.packet.to_write ? "written" : "done";
    element("#tally").textContent = `${figure(done)} of ${figure(total)} ${verb}${left}`;
    one("#progress", HTMLProgressElement).value = done / total;
  }

  /** @param {import("./stores.js").News} news */
  #takeIn({ start, events }) {
    const isOneMore = start === this.steps.length && events.length <= 1;
    this.steps = this.steps.slice(0, start).concat(events);
    if (isOneMore) for (const step of events) this.progress.apply(step);
    else this.progress = new Progress(this.steps);
    this.drawTally();
  }
}

/** What tells a step from another, whichever side wrote it down. @param {SittingStep} step */
function gist(step) {
  const said = [step.answer, step.confidence, step.decision, step.note, step.suggestion?.question, step.purpose];
  const lists = [step.remarks, step.reasons, step.suggestion?.options, Object.values(step.fields ?? {})];
  const words = [step.event, step.token, step.familiar, ...said, ...lists.flat()];
  return words.join("").replace(/[\s\p{Cc}]/gu, "");
}

/** @param {string} text @param {string} packet @returns {SittingStep[]} */
function parseAnswers(text, packet) {
  let lines = [];
  try {
    lines = text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
  } catch {
    throw new Refused("That file is damaged, or is not a file of answers.");
  }
  if (!lines.length || !lines.every((line) => line?.packet === packet && line.by?.kind === "person" && line.at)) {
    throw new Refused("That file holds no answers to these questions.");
  }
  return lines.map(({ format: _format, packet: _packet, by: _by, ...step }) => step);
}
