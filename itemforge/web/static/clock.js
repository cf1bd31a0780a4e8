import { isShown } from "./dom.js";

const LONGEST_LOOK = 600; // seconds; beyond this the reviewer has walked away

/** The seconds for which a question has been on the screen since its last step. */
export class Clock {
  seconds = 0;
  #tick = performance.now();

  constructor() {
    setInterval(() => this.read(), 250);
  }

  read() {
    const now = performance.now();
    const isLooking = !document.hidden && !document.querySelector("dialog[open], main[inert]");
    if (isLooking && (isShown("question") || isShown("editing")))
      this.seconds += Math.min(now - this.#tick, 1000) / 1000;
    this.#tick = now;
    return Math.round(Math.min(this.seconds, LONGEST_LOOK) * 10) / 10;
  }
}
