// What a tap does, as its element says.

import { change, choose } from "./changes.js";
import { clearMessages } from "./notes.js";
import { ofPhone } from "./phone.js";
import { follow, refresh, root } from "./screen.js";
import { shareLink, shareResult } from "./share.js";

// A double tap's halves are up to 400 ms apart, and a finger's width.
const SHIELD_MS = 480;
const SHIELD_RADIUS = 30;
const TAPPABLE = "a, button, input[type=checkbox][data-action]";
const shield = Object.assign(document.createElement("div"), { id: "shield" });
let lastTap, lowering, lit;

// The second half lands on the shield. Its time is checked too, as a busy phone may deliver it late.
function guard(event) {
  if (!event.detail) return; // by keyboard
  const { clientX: x, clientY: y, timeStamp } = event;
  if (lastTap && timeStamp - lastTap.timeStamp < SHIELD_MS - 30 && Math.hypot(x - lastTap.x, y - lastTap.y) < SHIELD_RADIUS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest(TAPPABLE)) {
    lastTap = { x, y, timeStamp };
    shield.style.cssText = `left: ${x}px; top: ${y}px; padding: ${SHIELD_RADIUS}px`;
    document.body.append(shield);
    clearTimeout(lowering);
    lowering = setTimeout(() => shield.remove(), SHIELD_MS);
  }
}

// The same thing is not asked for twice while it is on its way.
export async function act(element, fields = {}) {
  if (element.classList.contains("pending")) return;
  const asked = JSON.parse(element.dataset.action);
  clearMessages();
  if (element.type !== "checkbox") element.classList.add("pending");
  await change({ ...asked, arguments: { ...asked.arguments, ...fields } }, element.dataset.then);
  if (!root.ariaBusy) element.classList.remove("pending"); // else the next screen does that
}

function tapped(event) {
  const element = event.target.closest(TAPPABLE);
  if (!element) return;
  const data = element.dataset;
  if (element.ariaDisabled === "true" || (data.confirm && !confirm(data.confirm))) return event.preventDefault();
  if (element.href) {
    if (element.matches("[download], [rel]") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(element);
  } else if (data.source) choose(JSON.parse(data.action), data.source);
  else if (data.action) act(element, element.type === "checkbox" ? { checked: element.checked } : {});
  else if (data.lights) light(lit === data.lights ? undefined : data.lights);
  else if (data.result) shareResult(JSON.parse(data.result));
  else if (data.share) shareLink(data.share, element.parentElement.querySelector("input"));
  else if (data.language) {
    ofPhone.pixiesLanguage = data.language;
    refresh();
  }
}

// Lights the cards that a line of the breakdown counted.
function light(part) {
  lit = root.querySelector(`[data-lights=${part}]`) ? part : undefined;
  for (const line of root.querySelectorAll("[data-lights]")) line.ariaPressed = line.dataset.lights === lit;
  for (const details of root.querySelectorAll("[data-details]")) details.hidden = details.dataset.details !== lit;
  for (const tile of root.querySelectorAll(".tile")) {
    const counted = tile.dataset.counted.split(" ").includes(lit);
    tile.classList.toggle("lit", counted);
    tile.classList.toggle("dim", Boolean(lit) && !counted);
  }
}

export function listenForTaps() {
  addEventListener("click", guard, true);
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // leaves the focus where it is
  root.addEventListener("click", tapped);
  root.addEventListener("shown", ({ detail }) => light(detail.isNewScreen ? undefined : lit));
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") root.querySelector("[data-closes]")?.click();
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches(TAPPABLE)) event.preventDefault();
  });
}
