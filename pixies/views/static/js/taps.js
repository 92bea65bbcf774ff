// What a tap does, as its element says.

import { fieldsOf } from "./forms.js";
import { byId, frame, root } from "./frame.js";
import { light } from "./lights.js";
import { clearMessages } from "./notes.js";
import { drawnResult } from "./poster.js";
import { isHomeScreenApp, shareDownload, shareFile, shareLink } from "./share.js";

// A double tap's halves are up to 400 ms apart, and a finger's width.
const SHIELD_MS = 480;
const SHIELD_RADIUS = 30;
const TAPPABLE = "a, button, input[type=checkbox][data-action], [data-taps]";
// Each tap on one of these is a step further.
const STEPS = "#undo, #redo";
// Doing these twice would make two, or take the first back.
const ONCE = ["start_game", "try_sample", "swap_boards", "give_to_player"];
const shield = Object.assign(document.createElement("div"), { id: "shield" });
let lastTap, lowering, page;

// The second half of a double tap lands on the shield. Its time is checked too, as a busy phone may deliver it late.
function guard(event) {
  if (!event.detail) return; // by keyboard
  const { clientX: x, clientY: y, timeStamp } = event;
  if (lastTap && timeStamp - lastTap.timeStamp < SHIELD_MS - 30 && Math.hypot(x - lastTap.x, y - lastTap.y) < SHIELD_RADIUS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest(TAPPABLE)) {
    lastTap = { x, y, timeStamp };
    shield.style.cssText = `left: ${x}px; top: ${y}px; padding: ${SHIELD_RADIUS}px`;
    frame.append(shield);
    clearTimeout(lowering);
    lowering = setTimeout(() => shield.remove(), SHIELD_MS);
  }
}

// A tap is ignored only if the same request is still waiting to be sent.
function isRepeated(element, asked) {
  if (ONCE.includes(asked.action)) return element.classList.contains("pending");
  const { action, arguments: given } = page.lastWaiting() ?? {};
  return !element.matches(STEPS) && JSON.stringify({ action, arguments: given }) === JSON.stringify(asked);
}

async function act(element, fields = {}) {
  const { action, arguments: given } = JSON.parse(element.dataset.action);
  const asked = { action, arguments: { ...given, ...fields } };
  if (isRepeated(element, asked)) return;
  clearMessages();
  if (element.type !== "checkbox") element.classList.add("pending");
  // With no connection, no new screen comes to say that there is a step to take back.
  for (const step of root.querySelectorAll(element.matches(STEPS) ? STEPS : "#undo")) step.ariaDisabled = "false";
  await page.change(asked, element.dataset.then);
  if (!root.ariaBusy) element.classList.remove("pending"); // else the next screen does that
}

// The tick that meets the count ends the question, unless an earlier tick is only a guess.
function ticked(box) {
  const { form } = box;
  const ticks = [...(form?.elements ?? [])].filter((field) => field.checked).map((field) => field.closest(".tile").dataset.space);
  const isMet = form?.dataset.count === String(ticks.length) && !ticks.some((space) => form.dataset.unchecked.includes(space));
  return isMet ? act(form, fieldsOf(form)) : act(box, { checked: box.checked });
}

// What each marked board of a round shows now, with its ticks.
function glances() {
  return [...root.querySelectorAll("[data-glance]")].map((board) => {
    const form = board.querySelector("form");
    return { ...JSON.parse(board.dataset.glance), ...(form && fieldsOf(form)) };
  });
}

function switched(element) {
  const on = element.ariaChecked !== "true";
  element.ariaChecked = String(on);
  act(element, { on });
}

function tapped(event) {
  const element = event.target.closest(TAPPABLE);
  if (!element) return;
  const data = element.dataset;
  if (element.ariaDisabled === "true" || (data.confirm && !confirm(data.confirm))) return event.preventDefault();
  if (element.href) {
    const isFile = element.hasAttribute("download");
    if (element.rel || (isFile && page.linksDownload && !isHomeScreenApp) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    isFile ? shareDownload(element.href) : page.follow(element);
  } else if (data.source) page.choose(JSON.parse(data.action), data.source);
  else if (element.type === "checkbox") ticked(element);
  else if (element.matches(".switch")) switched(element);
  else if (data.gathers) act(element, { glances: glances() });
  else if (data.action) act(element, "withFields" in data ? fieldsOf(element.form) : {});
  else if (data.taps) byId(data.taps).click();
  else if (data.lights) light(data.lights);
  else if (data.result) drawnResult(JSON.parse(data.result), root.querySelector("#with-photo")?.checked).then(shareFile);
  else if (data.share) shareLink(data.share, element.parentElement.querySelector("input"));
  else if (data.language) page.speak(data.language);
}

// The page carries each tap out, in its own way: it has `change`, `choose`, `follow`, `lastWaiting` and `speak`.
// Unless it says `linksDownload`, a file is fetched first, and then handed over.
export function listenForTaps(carrier) {
  page = carrier;
  frame.addEventListener("click", guard, true);
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // leaves the focus where it is
  root.addEventListener("click", tapped);
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target, fieldsOf(event.target));
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") root.querySelector("[data-closes]")?.click();
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches(TAPPABLE)) event.preventDefault();
  });
}
