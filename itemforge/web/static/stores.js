// Where steps are saved: in this browser, or on the server that sent the page.
import { element, showBanner } from "./dom.js";

/**
 * @typedef {import("./progress.js").Step} SavedStep
 * @typedef {{start: number, events: SavedStep[]}} News The log from place `start` on.
 */

const RETRY_MS = 1500;
const PATIENCE_MS = 15000;

/** A step that cannot be saved as it is. The message is for the reviewer. */
export class Refused extends Error {}

/** Values by name, in the browser's storage; where it has none, only until the page is closed. */
export class Shelf {
  /** @type {Map<string, string>} */ #memory = new Map();
  #prefix;
  isDurable = true;

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = `${prefix}/`;
    try {
      localStorage.setItem(`${this.#prefix}test`, "1");
      this.isDurable = localStorage.getItem(`${this.#prefix}test`) === "1";
      localStorage.removeItem(`${this.#prefix}test`);
    } catch {
      this.isDurable = false;
    }
  }

  /** @param {string} name @returns {any} null where there is none */
  get(name) {
    try {
      return JSON.parse(this.#memory.get(name) ?? localStorage.getItem(this.#prefix + name) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value null removes it */
  set(name, value) {
    try {
      if (value === null) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, JSON.stringify(value));
      this.#memory.delete(name);
    } catch {
      this.isDurable = false;
    }
    if (!this.isDurable) this.#memory.set(name, JSON.stringify(value));
  }
}

export class BrowserStore {
  #shelf;
  #latest = 0;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /**
   * Save `step` if the caller knows the whole log. Either way, return what it lacks.
   * @param {number} known
   * @param {SavedStep} [step]
   * @returns {Promise<News>}
   */
  async exchange(known, step) {
    /** @type {SavedStep[]} */
    const events = [];
    const next = () => this.#shelf.get(`step/${known + events.length}`);
    for (let found = next(); found; found = next()) events.push(found);
    if (step && !events.length) {
      // Later than every earlier step, so that a clock that is set back cannot reorder them.
      events.push({ ...step, at: step.at ?? new Date(Math.max(Date.now(), this.#latest + 1)).toISOString() });
      this.#shelf.set(`step/${known}`, events[0]);
    }
    for (const { at } of events) this.#latest = Math.max(this.#latest, Date.parse(at ?? ""));
    return { start: known, events };
  }

  /** Put back any of `steps` that the browser has dropped, as when its data is cleared. @param {SavedStep[]} steps */
  restore(steps) {
    if (!steps.length || this.#shelf.get("step/0")) return;
    for (const [place, step] of steps.entries()) this.#shelf.set(`step/${place}`, step);
  }
}

export class ServerStore {
  /**
   * @param {number} known
   * @param {SavedStep} [step]
   * @param {string} [example] the one that a writer has before them
   * @returns {Promise<News>}
   */
  async exchange(known, step, example) {
    const main = element("#main");
    try {
      for (;;) {
        const news = await ask("steps", { known, step, example });
        if (news) return news;
        main.inert = true;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    } finally {
      main.inert = false;
    }
  }
}

/**
 * One request to the page's own address. A lost connection is shown, and gives undefined.
 * @param {string} address
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function ask(address, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(body), signal: stop.signal });
    if (response.status === 403) reply = { problem: "This link is not valid any more. Ask your supervisor." };
    else if (response.status === 413) reply = { problem: "That is too long to save. Shorten it." };
    else if (response.ok || response.status === 422) reply = await response.json();
  } catch {
    reply = undefined;
  } finally {
    clearTimeout(timer);
  }
  showBanner(reply ? "" : "No connection. Nothing is lost. Trying again…");
  if (reply?.problem) throw new Refused(reply.problem);
  return reply;
}
