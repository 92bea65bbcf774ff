// Shows the screen of the address bar, and keeps it up to date.

import { clearMessages, setStatus, tell, word } from "./notes.js";
import { LONG_OUTAGE_MS, isSending, isSendingTaps, tryNow } from "./outbox.js";
import { headers } from "./phone.js";

const POLL_MS = 2000;
const RETRY_MS = 700;
const SILENT_MS = 6000;
const SLOW_MS = 1500;
// The other fields of an address only open a dialog on the same screen, or fill it in.
const SCREEN_FIELDS = ["board", "game", "round", "table", "view", "page"];

export const root = document.getElementById("pixies");
export const server = { group: "", maxBytes: Infinity };
const words = document.getElementById("words");

let shown = { search: undefined, version: "" };
let isStale = true; // the player is waiting for a new screen
let request, timer, failingSince, opener;

const searchOf = (address) => new URL(address, location.href).search;
const screenOf = (address) => String(SCREEN_FIELDS.map((field) => new URLSearchParams(searchOf(address)).get(field)));
export const isHere = (address) => screenOf(address) === screenOf(location.href);
export const here = () => location.search || "./";

export function go(address, { replace = isHere(address) } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  refresh();
}

export function follow(link) {
  if (!root.querySelector("#dialog")) opener = link.id;
  clearMessages();
  go(link.href);
}

// Input that has begun holds the screen, and so the revision that it was begun on.
const isTyping = () => [...root.querySelectorAll("input:is([type=text], [type=number]), .tick input")].some(isEdited);
const isEdited = (input) => input.value !== (input.type === "checkbox" ? "on" : input.defaultValue) || input.checked !== input.defaultChecked;
const isHeld = () => isSendingTaps() || isTyping() || root.querySelector("#dialog");

// After a change that leads nowhere. A dialog that it was not made in stays as it is.
export function refreshAfter(change) {
  if (change.from === here() && !isTyping()) refresh();
  else poll();
}

export function refresh() {
  isStale = true;
  root.ariaBusy = "true";
  load();
}

function poll() {
  if (!request) load();
}

async function load() {
  clearTimeout(timer);
  request?.abort();
  request = undefined;
  const isNewAddress = shown.search !== location.search;
  // A screen from before a waiting tap would take that tap back for a moment.
  const mayShow = () => (isStale ? isNewAddress || !isSendingTaps() : !isHeld());
  if (document.hidden && !isStale) return;
  const own = (request = new AbortController());
  const timers = [setTimeout(() => own.abort(), SILENT_MS), isStale && setTimeout(() => setStatus("screen", word("waiting")), SLOW_MS)];
  const began = Date.now();
  let response, reply;
  try {
    const options = { headers: { ...headers(), "Pixies-Version": isStale ? "" : shown.version }, signal: own.signal };
    // A held screen only asks whether the server is there.
    response = await fetch(mayShow() ? `api/screen${location.search}` : "health", options);
    if (response.status === 200 && !response.url.endsWith("/health")) reply = await response.json();
    else if (response.status === 400) reply = await response.json();
  } catch {
    response = undefined;
  }
  timers.forEach(clearTimeout);
  if (request !== own) return;
  request = undefined;
  if (response?.ok) {
    if (failingSince) tryNow();
    failingSince = undefined;
    setStatus("screen");
    if (reply && mayShow()) show(reply);
  } else {
    failingSince ??= began;
    const isLong = Date.now() - failingSince > LONG_OUTAGE_MS;
    const refusal = reply?.error ?? (response?.status === 403 ? word("shutOut") : response?.status === 500 && word("failed", response));
    setStatus("screen", refusal || (isLong ? word("unreachable") : isStale && word("waiting")));
  }
  timer = setTimeout(load, isStale ? RETRY_MS : POLL_MS);
}

function show(reply) {
  if (reply.assets !== words.dataset.assets && !isSending()) return location.reload(); // the server was upgraded
  const isNewScreen = shown.search === undefined || !isHere(shown.search || "./");
  const [hadDialog, isNewAddress] = [root.querySelector("#dialog"), shown.search !== location.search];
  shown = { search: location.search, version: reply.version };
  Object.assign(server, { group: reply.group, maxBytes: reply.maxBytes });
  document.documentElement.lang = reply.language;
  words.innerHTML = reply.words;
  if (isNewScreen) root.innerHTML = reply.html;
  else morph(reply.html);
  isStale = false;
  root.ariaBusy = null;
  root.dispatchEvent(new CustomEvent("shown", { detail: { isNewScreen } }));

  const dialog = root.querySelector("[role=dialog]");
  if (dialog && isNewAddress) {
    dialog.scrollTop = 0;
    (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus({ preventScroll: true });
  } else if (!dialog && hadDialog && !isNewScreen) {
    document.getElementById(opener)?.focus({ preventScroll: true });
  }
  if (document.activeElement === document.body || (isNewScreen && !dialog && root.contains(document.activeElement))) {
    // What had the focus is gone, such as a question that was answered.
    const next = !isNewScreen && root.querySelector(".question button, .notice button");
    (dialog?.querySelector("h2") || next || root.querySelector("h1")).focus({ preventScroll: true });
  }
  if (reply.say) tell(reply.say, { close() {} });
}

// A tile that was just tapped stays under the thumb, whatever comes or goes above it.
function morph(html) {
  const tile = document.activeElement?.closest(".tile");
  const top = tile?.getBoundingClientRect().top;
  Idiomorph.morph(root, html, { morphStyle: "innerHTML" });
  if (tile?.isConnected) root.querySelector("main").scrollTop += tile.getBoundingClientRect().top - top;
}

export function watch() {
  addEventListener("popstate", refresh);
  addEventListener("online", () => (tryNow(), load()));
  document.addEventListener("visibilitychange", () => (tryNow(), poll()));
  refresh();
}
