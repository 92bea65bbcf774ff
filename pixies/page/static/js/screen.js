// Fetches the screen of the address bar, and then waits for the server to say that it has changed.

import { dropClosedDialog, here, isGoingBack, isHere, onNewAddress, screenOf, setAddress, wanted } from "../views/js/addresses.js";
import { draw } from "../views/js/draw.js";
import { root } from "../views/js/frame.js";
import { inGroup, keepTo } from "./group.js";
import { clearMessages, setStatus, tell, word } from "../views/js/notes.js";
import { offlineScreen, remember } from "./offline.js";
import { LONG_OUTAGE_MS, isSendingTaps, tryNow, upgrade } from "./outbox.js";
import { UPGRADED, headers } from "./phone.js";
import { TURNED_AWAY, standsNow } from "./shut_out.js";
import { ask } from "./transport.js";

// How long a request may be silent: for a screen that the player is waiting for, and for news.
const RETRY_MS = { waitedFor: 700, otherwise: 2000 };
// The server holds a request for news for 25 seconds.
const SILENT_MS = { screen: 6000, news: 32_000 };
const SLOW_MS = 1500;

let shown = { version: "" };
let heard = ""; // the server's version, which a held screen lags behind
let isStale = true; // the player is waiting for a new screen
let request, timer, failingSince, aboutTheGroup, isLeftBehind;

export function go(address, { replace = isHere(address) } = {}) {
  setAddress(address, replace);
  refresh();
}

export function follow(link) {
  clearMessages();
  go(link.href);
}

// The screen is not redrawn while a player types, so that their change names the revision that they saw.
const isTyping = () => [...root.querySelectorAll("input[type=text], .tick input")].some(isEdited);
const isEdited = (input) => input.value !== (input.type === "checkbox" ? "on" : input.defaultValue) || input.checked !== input.defaultChecked;
const isHeld = () => isSendingTaps() || isTyping() || root.querySelector("#dialog");
const hasMoved = () => shown.fields !== String(wanted());
// A screen from before a waiting tap would take that tap back for a moment.
const mayShow = () => (isStale ? hasMoved() || !isSendingTaps() : !isHeld());

// Redraws after a change that leads nowhere. A dialog stays open, unless the change was made in it.
export function refreshAfter(change) {
  if (change.from === here() && !isTyping()) refresh();
  else load();
}

// Draws the screen from nothing, after the workbench has moved the frame into a new component.
export function startAfresh() {
  shown = { version: "" };
  refresh();
}

// Streamlit can change the address with no event, so the workbench calls this to check.
export function catchUp() {
  if (hasMoved() && !isStale) refresh();
}

export function refresh() {
  isStale = true;
  root.ariaBusy = "true";
  load();
}

// With `wait`, or while the screen is held, it only asks for news. After a failure the answer must come at once.
async function load({ wait = false } = {}) {
  clearTimeout(timer);
  request?.abort();
  request = undefined;
  // Plain HTTP has six connections for all tabs, so a hidden one keeps none.
  if (isGoingBack() || !root.isConnected || (document.hidden && !isStale)) return;
  const forNews = wait || !mayShow();
  const [thisRequest, began, asked] = [(request = new AbortController()), Date.now(), String(wanted())];
  const address = forNews ? `api/news?${new URLSearchParams({ since: failingSince ? "none" : heard })}` : `api/screen?${asked}`;
  const timers = [
    setTimeout(() => thisRequest.abort(), SILENT_MS[forNews && !failingSince ? "news" : "screen"]),
    isStale && !forNews && setTimeout(() => root.querySelector(".offline") || setStatus("screen", word("waiting")), SLOW_MS),
  ];
  const { status, reply } = await ask(address, { ...headers(), "Pixies-Version": isStale ? "" : shown.version }, thisRequest.signal);
  timers.forEach(clearTimeout);
  if (request !== thisRequest) return;
  request = undefined;
  if (status !== 200 && status !== 204) return failed(status, reply, forNews ? Date.now() : began);
  if (asked !== String(wanted())) return refresh(); // another script of the page has changed the address
  if (failingSince) tryNow();
  standsNow(isLeftBehind);
  failingSince = undefined;
  setStatus("screen");
  heard = reply?.version ?? shown.version;
  if (reply && !forNews && mayShow()) show(reply);
  load({ wait: !(isStale || heard !== shown.version || reply?.isNews) });
}

function failed(status, reply, since) {
  if (status === UPGRADED) upgrade();
  failingSince ??= since;
  if (!status) showOffline();
  if (status === TURNED_AWAY) standsNow(true);
  const refusal = reply?.error ?? (status === TURNED_AWAY ? word("shutOut") : status === 500 && word("failed", { status }));
  const trouble = Date.now() - failingSince > LONG_OUTAGE_MS ? word("unreachable") : isStale && word("waiting");
  setStatus("screen", refusal || (!root.querySelector(".offline") && trouble));
  timer = setTimeout(load, isStale ? RETRY_MS.waitedFor : RETRY_MS.otherwise);
}

function showOffline() {
  const offline = !root.firstChild && offlineScreen();
  if (offline) root.append(offline);
}

function show(reply) {
  const isNewScreen = shown.screen !== screenOf() || shown.group !== reply.group || isLeftBehind !== reply.isShutOut;
  draw(reply.html, { isNewScreen, isNewAddress: hasMoved(), isUnasked: !isStale });
  const camera = JSON.parse(root.querySelector("#shutter")?.dataset.action ?? "null");
  remember(reply, camera?.action === "photograph" && !camera.arguments.board && camera.arguments);
  keepTo(reply.group);
  for (const link of root.querySelectorAll("a[href^='?']")) link.setAttribute("href", inGroup(link.getAttribute("href"), reply.group));
  isLeftBehind = reply.isShutOut;
  standsNow(isLeftBehind, isLeftBehind ? null : reply.groupNames[reply.group]);
  shown = { fields: String(wanted()), screen: screenOf(), group: reply.group, version: reply.version };
  isStale = false;
  root.ariaBusy = null;
  dropClosedDialog();
  if (reply.say) {
    aboutTheGroup?.remove(); // it is no longer true
    aboutTheGroup = tell(reply.say, { close() {} }, { lapses: "close" });
  }
}

export function watch() {
  onNewAddress((isByThePlayer) => {
    if (isByThePlayer) clearMessages();
    if (isByThePlayer || isStale || hasMoved()) refresh();
    else load({ wait: heard === shown.version });
  });
  addEventListener("online", () => (tryNow(), load()));
  document.addEventListener("visibilitychange", () => (tryNow(), load()));
  root.addEventListener("input", ({ target }) => !target.dataset.action && heard !== shown.version && !isHeld() && load());
  if ("kept" in document.body.dataset) showOffline(); // the service worker has waited for the server already
  refresh();
}
