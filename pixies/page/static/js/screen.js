// Fetches the screen of the address bar, and then waits for the server to say that it has changed.

import { here, isGoingBack, isHere, onNewAddress, setAddress } from "./addresses.js";
import { draw, root } from "./draw.js";
import { inGroup, keepTo } from "./group.js";
import { clearMessages, setStatus, tell, word } from "./notes.js";
import { offlineScreen, remember } from "./offline.js";
import { LONG_OUTAGE_MS, isSendingTaps, tryNow, upgrade } from "./outbox.js";
import { OWN_REPLY, UPGRADED, headers } from "./phone.js";
import { TURNED_AWAY, standsNow } from "./shut_out.js";

// For a screen that the player is waiting for, and for one that is only kept up to date.
const RETRY_MS = { waitedFor: 700, otherwise: 2000 };
// The server holds a request for news for 25 seconds.
const SILENT_MS = { screen: 6000, news: 32_000 };
const SLOW_MS = 1500;

let shown = { search: undefined, version: "" };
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

// Input that has begun holds the screen, and so the revision that it was begun on.
const isTyping = () => [...root.querySelectorAll("input[type=text], .tick input")].some(isEdited);
const isEdited = (input) => input.value !== (input.type === "checkbox" ? "on" : input.defaultValue) || input.checked !== input.defaultChecked;
const isHeld = () => isSendingTaps() || isTyping() || root.querySelector("#dialog");
// A screen from before a waiting tap would take that tap back for a moment.
const mayShow = () => (isStale ? shown.search !== location.search || !isSendingTaps() : !isHeld());

// After a change that leads nowhere. A dialog that it was not made in stays as it is.
export function refreshAfter(change) {
  if (change.from === here() && !isTyping()) refresh();
  else load();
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
  if (isGoingBack() || (document.hidden && !isStale)) return;
  const forNews = wait || !mayShow();
  const [own, began] = [(request = new AbortController()), Date.now()];
  const address = forNews ? `api/news?${new URLSearchParams({ since: failingSince ? "none" : heard })}` : `api/screen${location.search}`;
  const timers = [
    setTimeout(() => own.abort(), SILENT_MS[forNews && !failingSince ? "news" : "screen"]),
    isStale && !forNews && setTimeout(() => root.querySelector(".offline") || setStatus("screen", word("waiting")), SLOW_MS),
  ];
  const { status, reply } = await answerTo(address, own.signal);
  timers.forEach(clearTimeout);
  if (request !== own) return;
  request = undefined;
  if (status !== 200 && status !== 204) return failed(status, reply, forNews ? Date.now() : began);
  if (failingSince) tryNow();
  standsNow(isLeftBehind);
  failingSince = undefined;
  setStatus("screen");
  heard = reply?.version ?? shown.version;
  if (reply && !forNews && mayShow()) show(reply);
  load({ wait: !(isStale || heard !== shown.version || reply?.isNews) });
}

async function answerTo(address, signal) {
  try {
    const response = await fetch(address, { headers: { ...headers(), "Pixies-Version": isStale ? "" : shown.version }, signal });
    if (!response.headers.has(OWN_REPLY)) return {};
    return { status: response.status, reply: [200, 400].includes(response.status) ? await response.json() : undefined };
  } catch {
    return {};
  }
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
  const isNewScreen = shown.search === undefined || shown.group !== reply.group || isLeftBehind !== reply.isShutOut || !isHere(shown.search || "./");
  draw(reply.html, { isNewScreen, isNewAddress: shown.search !== location.search, isUnasked: !isStale });
  const camera = JSON.parse(root.querySelector("#shutter")?.dataset.action ?? "null");
  remember(reply, camera?.action === "photograph" && camera.arguments);
  keepTo(reply.group);
  for (const link of root.querySelectorAll("a[href^='?']")) link.setAttribute("href", inGroup(link.getAttribute("href"), reply.group));
  isLeftBehind = reply.isShutOut;
  standsNow(isLeftBehind, reply.groupName);
  shown = { search: location.search, group: reply.group, version: reply.version };
  isStale = false;
  root.ariaBusy = null;
  if (reply.say) {
    aboutTheGroup?.remove(); // it is no longer true
    aboutTheGroup = tell(reply.say, { close() {} }, { lapses: "close" });
  }
}

export function watch() {
  onNewAddress((isByThePlayer) => (isByThePlayer && clearMessages(), refresh()));
  addEventListener("online", () => (tryNow(), load()));
  document.addEventListener("visibilitychange", () => (tryNow(), load()));
  root.addEventListener("input", ({ target }) => !target.dataset.action && heard !== shown.version && !isHeld() && load());
  if ("kept" in root.dataset) showOffline(); // the service worker has waited for the server already
  refresh();
}
