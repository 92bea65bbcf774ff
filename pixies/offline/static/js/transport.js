// Carries requests to the scorer in this tab's web worker, one at a time. Nothing goes over the network.

import { byId } from "../views/js/frame.js";
import { setStatus, word } from "../views/js/notes.js";
import { headers as usualHeaders, ofPhone, served } from "./phone.js";

// One host may have several copies of the site, each with its own games.
export const KEPT_AS = `pixies-alone:${new URL(served("")).pathname}`;
// Not every browser lets a service worker answer a download.
export const LINKS_DOWNLOAD = false;
// A photo is not sent anywhere, so it need not be made smaller first.
export const fitToSend = (file) => file;
const [FAILED, GIVEN_UP, FULL] = [500, 503, 507];
// A file that has ended the tab so often waits for the player, or the page could never be opened again.
const MOST_TRIES = 3;
const TRIES = `${KEPT_AS}Tries`;
const otherTabs = new BroadcastChannel(KEPT_AS);
const waiting = [];
let worker, running, isReady, listeners, newsCame;

// What a server would say with each screen.
export function aboutTheScorer() {
  const wordsIn = (tag) => document.getElementById(`words-${tag}`);
  const language = [ofPhone.pixiesLanguage, ...navigator.languages.map((tag) => tag.split("-")[0]), "en"].find(wordsIn);
  return { language, words: wordsIn(language).innerHTML, group: "", groupNames: {}, maxBytes: 200e6, maxArchiveBytes: 1000e6 };
}

// `onProgress` hears how the loading goes, and `onGame` that a game is stored.
export function startTheScorer(given = listeners) {
  [listeners, isReady] = [given, false];
  worker?.terminate();
  worker = new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module", name: KEPT_AS });
  worker.onerror = () => isReady || listeners.onProgress({ trouble: "cannotRun" });
  worker.onmessage = ({ data }) => {
    if (data.progress) return listeners.onProgress(data.progress);
    // A new worker gets one more try, since the fault may have been the runtime's and not the file's.
    if (data.isBroken && !running.hasFailed) waiting.unshift({ ...running, hasFailed: true });
    else running?.resolve(data);
    [running, isReady] = [undefined, true];
    if (data.isSaved) otherTabs.postMessage("changed");
    data.isBroken ? startTheScorer() : runTheNext();
  };
}

// Pictures wait for taps and screens.
function runTheNext() {
  if (running || !isReady || !waiting.length) return;
  [running] = waiting.splice(Math.max(0, waiting.findIndex(({ address }) => address.startsWith("api/"))), 1);
  const { address, headers, body, onStart } = running;
  onStart?.();
  worker.postMessage({ address, headers: { ...headers, "Pixies-Language": aboutTheScorer().language }, body });
}

export async function request(address, headers = usualHeaders(), more = {}) {
  const answer = await new Promise((resolve) => {
    waiting.push({ address, headers, resolve, ...more });
    runTheNext();
  });
  return answer.trouble ? { status: answer.trouble === "full" ? FULL : FAILED, reply: { error: word(answer.trouble) } } : answer;
}

otherTabs.onmessage = () => newsCame?.();

async function news(since, signal) {
  const changed = new Promise((resolve) => (newsCame = signal.onabort = resolve));
  let { version } = await request("api/version");
  if (version === since) {
    await changed;
    if (!signal.aborted) version = (await request("api/version")).version;
  }
  return version === undefined ? { status: FAILED } : { status: 200, reply: { isNews: version !== since, version } };
}

export async function ask(address, headers, signal) {
  const { pathname, searchParams } = new URL(served(address));
  if (pathname.endsWith("api/news")) return news(searchParams.get("since"), signal);
  const { status, reply, version } = await request(address, headers);
  if (reply?.hasAGame) listeners.onGame();
  return { status, reply: status === 200 ? { ...aboutTheScorer(), ...reply, version } : reply };
}

export async function carry(headers, body, { id, isSlow, busy }) {
  const [lastId, tries] = (ofPhone[TRIES] ?? "").split(" ");
  const tried = lastId === id ? Number(tries) : 0;
  const onStart = () => {
    if (!isSlow) return;
    setStatus("outbox", word(busy), true);
    ofPhone[TRIES] = `${id} ${tried + 1}`;
  };
  if (!isReady) setStatus("outbox", word(isSlow && byId("loading") ? "onceLoaded" : "waiting"));
  const answer = tried < MOST_TRIES ? await request("api/change", headers, { body, onStart }) : { status: GIVEN_UP, reply: { error: word("endsTheTab") } };
  delete ofPhone[TRIES];
  return answer;
}
