// Finding and filling elements. Other people's text goes in only as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T[]}
 */
export function all(selector, kind, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof kind ? [element] : []));
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
export function one(selector, kind, within = document) {
  const [found] = all(selector, kind, within);
  if (!found) throw new Error(`The page lacks ${selector}.`);
  return found;
}

/** @param {string} selector @param {ParentNode} within */
export function element(selector, within = document) {
  return one(selector, HTMLElement, within);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** The values of the ticked boxes of this name, sorted. @param {string} name */
export function ticked(name) {
  return all(`[name=${name}]:checked`, HTMLInputElement)
    .map((box) => box.value)
    .sort();
}

/** @param {string} name @param {string[]} values */
export function tick(name, values) {
  for (const box of all(`[name=${name}]`, HTMLInputElement)) box.checked = values.includes(box.value);
}

export function isByTouch() {
  return matchMedia("(pointer: coarse)").matches;
}

const NO_PRESS = { clientX: 0, clientY: 0, timeStamp: 0 };
let lastPress = NO_PRESS;
addEventListener("input", () => {
  lastPress = NO_PRESS;
});

/**
 * The second half of a double click or tap is passed over, since it would land on the next step.
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => unknown} action
 */
export function onPress(selector, action) {
  for (const button of all(selector, HTMLButtonElement)) {
    button.addEventListener("click", (event) => {
      const distance = Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY);
      const isDoubleTap = isByTouch() && distance < 12 && event.timeStamp - lastPress.timeStamp < 300;
      if (event.detail) lastPress = event;
      if ((event.detail < 2 && !isDoubleTap) || button.closest("nav")) action(button);
    });
  }
}

/** Show one section of the page, and give its heading the focus. @param {string} name */
export function showSection(name) {
  for (const section of all("main > section", HTMLElement)) section.hidden = section.id !== name;
  sayProblem("");
  element(`#${name} h1`).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {string} name */
export function isShown(name) {
  return all(`#${name}:not([hidden])`, HTMLElement).length > 0;
}

/** Say why a step was not taken, beside the buttons that are on the screen. @param {string} text */
export function sayProblem(text) {
  const places = all(".problem", HTMLElement);
  const shown = places.find((place) => !place.closest("[hidden]"));
  for (const place of places) place.textContent = place === shown ? text : "";
  if (text && shown) shown.parentElement?.scrollIntoView({ block: "nearest" });
  else if (text) interrupt("Not saved", text);
}

/** A message that stays until it is acknowledged. @param {string} title @param {string} text */
export function interrupt(title, text) {
  element("#message-title").textContent = title;
  element("#message-text").textContent = text;
  const dialog = one("#message", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/** @param {string} text */
export function showBanner(text) {
  const banner = element("#banner");
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = !text;
}

/** Without half of an emoji, which no file can hold, and without spaces at its ends. @param {string} text */
export function tidy(text) {
  return text.replace(/\p{Surrogate}/gu, "\ufffd").trim();
}

/** @param {number} count */
export function figure(count) {
  return count.toLocaleString("en");
}
