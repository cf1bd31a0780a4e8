// Writing questions from a recipe. The server checks them as they are typed.
import { all, element, make, one, onPress, sayProblem, showSection, tick, ticked, tidy } from "./dom.js";
import { ask } from "./stores.js";

const TYPING_PAUSE_MS = 350;
const RECHECK_MS = 2000;

export class WritingScreen {
  #sitting;
  #onFinished;
  /** @type {Map<string, string>} by recipe */ #examples = new Map();
  #timer = 0;
  #latest = 0;
  isOutOfDate = false;

  /** @param {import("./sitting.js").Sitting} sitting @param {() => void} onFinished */
  constructor(sitting, onFinished) {
    this.#sitting = sitting;
    this.#onFinished = onFinished;
    for (const box of all("[name=recipe]", HTMLInputElement)) box.addEventListener("change", () => this.#choose());
    for (const form of all("form.recipe", HTMLFormElement)) form.addEventListener("input", () => this.#keep());
    onPress(".other-example", () => this.#drawExample());
    onPress(".save", () => sitting.act(() => this.#save()));
  }

  get #recipe() {
    return ticked("recipe")[0];
  }

  get #form() {
    return one(`form[name=${this.#recipe}]`, HTMLFormElement);
  }

  get #boxes() {
    return [...all("textarea", HTMLTextAreaElement, this.#form), ...all("input", HTMLInputElement, this.#form)];
  }

  get #fields() {
    return Object.fromEntries(this.#boxes.map((box) => [box.name, tidy(box.value)]));
  }

  findPlace() {
    tick("recipe", [this.#sitting.shelf.get("recipe") ?? one("[name=recipe]", HTMLInputElement).value]);
  }

  show() {
    showSection("writing");
    this.#choose();
  }

  #choose() {
    const { shelf } = this.#sitting;
    const kept = shelf.get(`draft/${this.#recipe}`) ?? {};
    shelf.set("recipe", this.#recipe);
    for (const form of all("form.recipe", HTMLFormElement)) form.hidden = form !== this.#form;
    for (const box of this.#boxes) box.value = kept[box.name] ?? "";
    if (!this.#examples.has(this.#recipe)) this.#drawExample();
    this.#checkAfter(0);
  }

  #keep() {
    this.#sitting.shelf.set(
      `draft/${this.#recipe}`,
      Object.fromEntries(this.#boxes.map((box) => [box.name, box.value])),
    );
    sayProblem("");
    element(".checks", this.#form).classList.add("stale");
    this.#checkAfter(TYPING_PAUSE_MS);
  }

  /** @param {number} pause */
  #checkAfter(pause) {
    clearTimeout(this.#timer);
    const turn = ++this.#latest;
    this.#timer = window.setTimeout(async () => {
      const form = { recipe: this.#recipe, fields: this.#fields, example: this.#examples.get(this.#recipe) };
      const reply = await ask("check", form).catch((error) => ({ checks: [{ state: "stop", text: error.message }] }));
      if (turn !== this.#latest) return;
      if (reply) this.#drawChecks(reply.checks);
      else this.#checkAfter(RECHECK_MS);
    }, pause);
  }

  /** @param {{state: string, text: string}[]} checks */
  #drawChecks(checks) {
    const list = element(".checks", this.#form);
    list.classList.remove("stale");
    list.replaceChildren(...checks.map(({ state, text }) => make("li", { className: state }, text)));
  }

  async #drawExample() {
    const [recipe, form, boxes] = [this.#recipe, this.#form, this.#boxes];
    const example = await ask("example", { recipe }).catch(() => undefined);
    if (!example) return;
    this.#examples.set(recipe, example.question);
    const lines = boxes
      .filter((box) => example[box.name])
      .map((box, place) => {
        const label = place ? box.labels?.[0].textContent : "Example";
        return make("p", {}, make("b", {}, `${label}: `), example[box.name]);
      });
    element(".example", form).replaceChildren(...lines);
  }

  async #save() {
    const [recipe, fields, sitting] = [this.#recipe, this.#fields, this.#sitting];
    await sitting.save({ event: "draft", recipe, fields }, this.#examples.get(recipe));
    // The writer may have chosen another recipe, or typed on, while this one was on its way.
    const isUnchanged = recipe === this.#recipe && JSON.stringify(fields) === JSON.stringify(this.#fields);
    if (isUnchanged || recipe !== this.#recipe) sitting.shelf.set(`draft/${recipe}`, null);
    if (isUnchanged) {
      clearTimeout(this.#timer);
      this.#latest += 1;
      this.#form.reset();
      this.#drawChecks([{ state: "good", text: "Saved. Type your next question." }]);
      this.#drawExample();
      this.#boxes[0].focus();
    }
    if (sitting.done === sitting.total) this.#onFinished();
  }
}
