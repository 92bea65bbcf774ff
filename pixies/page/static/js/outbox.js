// Sends taps and photos one by one, in order, and keeps each until the scorer itself has answered it.

import { allKept, forget, isKept, keep, keepForLong } from "./kept.js";
import { setStatus, word } from "../views/js/notes.js";
import { TOO_LARGE, UNANSWERED, UPGRADED, assets, headers, ofTab, served } from "./phone.js";
import { smaller } from "../views/js/shrink.js";
import { carry } from "./transport.js";

export const LONG_OUTAGE_MS = 8000;
const RETRY_MS = [300, 700, 1500];
// Not every browser says that a choice of photo was cancelled.
const CHOOSING_MS = 10_000;
const BROKE_OFF = 408;

const queue = [];
let wake = () => {};
let upgradedAt;

export const isArchive = ({ action }) => action === "restore_archive";
export const lastWaiting = () => queue.at(-1);
export const isSendingTaps = () => queue.some((change) => !change.body);
export const tryNow = () => wake();

// Loads the new version's scripts, once that loses nothing.
export async function upgrade() {
  upgradedAt ??= Date.now();
  if (ofTab.pixiesChoosing && Date.now() - upgradedAt < CHOOSING_MS) return;
  await window.caches?.delete(served(assets)).catch(() => {});
  await allKept(); // it comes after whatever is being written
  if (queue.every(isKept)) location.reload();
}

// Resolves with the status and the reply. The caller forgets the change, once it has dealt with them.
export function deliver(change) {
  change.made = performance.timeOrigin + performance.now();
  keep(change);
  return resume(change);
}

let last = Promise.resolve();

export function resume(change) {
  queue.push(change);
  return (last = last.then(async () => {
    const answer = await untilAnswered(change);
    if (answer.status === 200) await forget(change);
    queue.shift();
    setStatus("outbox");
    return answer;
  }));
}

async function untilAnswered(change) {
  const began = Date.now();
  for (let tries = 0; ; tries++) {
    const answer = await post(change, tries === 0);
    const body = answer.status === TOO_LARGE && change.body && !isArchive(change) && (await smaller(change.body));
    if (body) {
      change.body = body;
      continue;
    }
    if (answer.status === UPGRADED) await upgrade();
    else if (![UNANSWERED, BROKE_OFF].includes(answer.status)) return answer;
    queue.filter((waiting) => !isKept(waiting)).forEach(keep);
    if (change.body) keepForLong();
    const isLong = Date.now() - began > LONG_OUTAGE_MS;
    setStatus("outbox", `${word(isLong ? "unreachable" : "waiting")} ${isLong || change.body ? word("kept") : ""}`);
    await new Promise((resolve) => setTimeout((wake = resolve), RETRY_MS[tries] ?? RETRY_MS.at(-1)));
  }
}

function post({ id, group, action, arguments: given, overrule, author, body }, isFirst) {
  const change = encodeURIComponent(JSON.stringify({ id, group, action, arguments: given, overrule }));
  const sent = { ...headers(), "Pixies-Author": author, "Pixies-Change": change };
  // A request that a reload would lose is sent without its version. Every server takes the requests of earlier ones.
  if (upgradedAt && !queue.every(isKept)) delete sent["Pixies-Assets"];
  const [sending, busy] = isArchive({ action }) ? ["sendingArchive", "restoring"] : ["sending", "reading"];
  return carry(sent, body, { id, isSlow: Boolean(body) || action === "try_sample", isFirst, sending, busy });
}
