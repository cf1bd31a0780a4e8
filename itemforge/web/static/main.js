// The page as a whole: welcome, the work, the closing questions, and the answers file.
import {
  all,
  element,
  figure,
  interrupt,
  isShown,
  make,
  one,
  onPress,
  showSection,
  tick,
  ticked,
  tidy,
} from "./dom.js";
import { QuestionScreen } from "./question.js";
import { Sitting } from "./sitting.js";
import { Refused } from "./stores.js";
import { WritingScreen } from "./writing.js";

const sitting = new Sitting();
const work = new (sitting.packet.to_write ? WritingScreen : QuestionScreen)(sitting, showEnd);
const purposeBox = one("#purpose", HTMLTextAreaElement);
let stepsDownloaded = 0;

function showWelcome() {
  const hasBegun = sitting.steps.length > 0;
  const isAtRisk = !sitting.settings.served && !sitting.shelf.isDurable;
  element("#again").textContent = hasBegun ? " back" : "";
  element("#start").textContent = isAtRisk ? "Go on without saving" : hasBegun ? "Carry on" : "Start";
  for (const text of all("#can-store, #cannot-store", HTMLElement))
    text.hidden = (text.id === "can-store") === isAtRisk;
  for (const button of all("header button", HTMLElement)) button.hidden = false;
  showSection("welcome");
}

function showEnd() {
  if (sitting.progress.debriefed) {
    const left = sitting.total - sitting.done;
    element("#left").hidden = left <= 0;
    element("#left").textContent = `You left ${figure(left)} unfinished, and can come back to them.`;
    for (const name of all("#answers-name", HTMLElement)) name.textContent = sitting.settings.answersName;
    showSection("finished");
  } else {
    const kept = sitting.shelf.get("closing");
    purposeBox.value = kept?.purpose ?? "";
    tick("familiar", kept?.familiar ?? []);
    showSection("closing");
  }
}

async function finish() {
  const [purpose, [familiar]] = [tidy(purposeBox.value), ticked("familiar")];
  if (!isShown("closing")) return;
  if (!purpose || !familiar) throw new Refused("Please answer both questions.");
  await sitting.save({ event: "debrief", purpose, familiar });
  sitting.shelf.set("closing", null);
  showEnd();
}

async function download() {
  await sitting.catchUp();
  if (!sitting.steps.length) return interrupt("Nothing to download", "Answer a question first.");
  const href = URL.createObjectURL(new Blob([sitting.answers()], { type: "application/octet-stream" }));
  make("a", { href, download: sitting.settings.answersName }).click();
  stepsDownloaded = sitting.steps.length;
}

/** @param {HTMLInputElement} chooser */
async function upload(chooser) {
  const text = (await chooser.files?.[0]?.text()) ?? "";
  chooser.value = "";
  one("#menu", HTMLDialogElement).close();
  try {
    const added = await sitting.load(text);
    work.findPlace();
    showWelcome();
    interrupt("Answers loaded", added ? "You can carry on where you stopped." : "This browser had them all already.");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    interrupt("Not loaded", error.message);
  }
}

function followOtherTab() {
  const isAtWork = isShown("question") || isShown("editing");
  if (isAtWork && !work.isOutOfDate) return;
  if (!isShown("writing")) work.findPlace();
  if (isAtWork) {
    work.show();
    interrupt("Open twice", "You have worked in another tab or device. This page has caught up.");
  }
}

function catchUpIfVisible() {
  if (!document.hidden) sitting.act(() => sitting.catchUp());
}

for (const form of all("main form", HTMLFormElement))
  form.addEventListener("submit", (event) => event.preventDefault());
onPress("#start", () => (sitting.done >= sitting.total ? showEnd() : work.show()));
onPress(".resume", () => work.show());
onPress("#open-menu", () => one("#menu", HTMLDialogElement).showModal());
onPress("#instructions", () => sitting.act(showWelcome));
onPress("#finish-early", () => sitting.act(showEnd));
onPress("#download, #download-last", () => sitting.act(download));
for (const chooser of all("#upload", HTMLInputElement)) {
  chooser.addEventListener("change", () => sitting.act(() => upload(chooser)));
}
element("#debrief").addEventListener("submit", () => sitting.act(finish));
element("#debrief").addEventListener("input", () => {
  sitting.shelf.set("closing", { purpose: purposeBox.value, familiar: ticked("familiar") });
});
addEventListener("beforeunload", (event) => {
  const isOnlyHere = !sitting.settings.served && !sitting.shelf.isDurable && sitting.steps.length > stepsDownloaded;
  if (isOnlyHere) event.preventDefault();
});

sitting.act(async () => {
  await sitting.catchUp();
  work.findPlace();
  showWelcome();
  sitting.onNews = followOtherTab;
  addEventListener("storage", () => sitting.settings.served || sitting.act(() => sitting.catchUp()));
  addEventListener("focus", catchUpIfVisible);
  document.addEventListener("visibilitychange", catchUpIfVisible);
});
