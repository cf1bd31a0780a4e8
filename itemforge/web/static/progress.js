// A log of steps, folded into what the reviewer now says of each question.

/**
 * @typedef {{token: string, question: string, options: string[], language?: string}} Question
 * @typedef {{packet: string, reviewer: string, questions: Question[], to_write?: number}} Packet
 * @typedef {{question: string, options: string[]}} Suggestion
 * @typedef {object} Step One line of the answers file.
 * @property {"solve" | "verdict" | "undo" | "skip" | "note" | "debrief" | "draft"} event
 * @property {string} [at]
 * @property {string} [token]
 * @property {number} [seconds]
 * @property {string} [answer]
 * @property {string} [confidence]
 * @property {string[]} [remarks]
 * @property {string} [decision]
 * @property {string[]} [reasons]
 * @property {string} [note]
 * @property {Suggestion} [suggestion]
 * @property {string} [purpose]
 * @property {string} [familiar]
 * @property {string} [recipe]
 * @property {Record<string, string>} [fields]
 */

const PACE_WINDOW = 30;
const LEAST_FOR_PACE = 3;

export class Progress {
  /** @type {Map<string, Step>} */ solves = new Map();
  /** @type {Map<string, Step>} the latest last */ verdicts = new Map();
  /** @type {Map<string, Step>} */ undone = new Map();
  /** @type {Map<string, string>} */ notes = new Map();
  /** @type {Map<string, number>} */ seconds = new Map();
  /** @type {Step | undefined} */ last;
  drafts = 0;
  /** Whether the closing questions were answered, and no new question has been met since. */
  debriefed = false;

  /** @param {Step[]} steps in any order */
  constructor(steps) {
    const timed = steps.map((step) => ({ step, time: Date.parse(step.at ?? "") }));
    for (const { step } of timed.sort((a, b) => a.time - b.time)) this.apply(step);
  }

  /** @param {Step} step */
  apply(step) {
    const token = step.token ?? "";
    const solve = this.solves.get(token);
    const verdict = this.verdicts.get(token);
    this.last = step;
    this.seconds.set(token, (this.seconds.get(token) ?? 0) + (step.seconds ?? 0));
    if (step.event === "solve" && !solve) {
      this.solves.set(token, step);
      this.debriefed = false;
    } else if (step.event === "verdict" && solve && (step.answer ?? solve.answer) === solve.answer) {
      this.verdicts.delete(token);
      this.verdicts.set(token, step);
      this.notes.set(token, step.note ?? "");
    } else if (step.event === "undo" && verdict) {
      this.undone.set(token, verdict);
      this.verdicts.delete(token);
    } else if (step.event === "note") {
      this.notes.set(token, step.note ?? "");
    } else if (step.event === "draft") {
      this.drafts += 1;
      this.debriefed = false;
    } else if (step.event === "debrief") {
      this.debriefed = true;
    }
  }

  /** The median of the seconds that the latest questions took; undefined until there are enough. */
  get pace() {
    const times = [...this.verdicts.keys()].slice(-PACE_WINDOW).map((token) => this.seconds.get(token) ?? 0);
    return times.length < LEAST_FOR_PACE ? undefined : times.sort((a, b) => a - b)[times.length >> 1];
  }
}
