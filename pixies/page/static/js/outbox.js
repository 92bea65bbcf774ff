// Sends taps and photos one by one, in order, and keeps each until the server has answered it.

import { forget, keep } from "./kept.js";
import { setStatus, word } from "./notes.js";
import { headers } from "./phone.js";

export const LONG_OUTAGE_MS = 8000;
const RETRY_MS = [300, 700, 1500];
// How long nothing may happen before a request is given up and sent again.
const SILENT_MS = { tap: 6000, sending: 20_000, reading: 120_000 };
const SLOW_TAP_MS = 1500;
// These come from a proxy whose server is away, or from an upload that broke off.
const AWAY = [0, 408, 502, 503, 504];

const queue = [];
let wake = () => {};

export const isSending = () => queue.length > 0;
export const isSendingTaps = () => queue.some((change) => !change.body);
export const tryNow = () => wake();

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
    if (!AWAY.includes(answer.status)) return answer;
    const isLong = Date.now() - began > LONG_OUTAGE_MS;
    setStatus("outbox", isLong ? `${word("unreachable")} ${word("kept")}` : word("waiting"));
    await new Promise((resolve) => setTimeout((wake = resolve), RETRY_MS[tries] ?? RETRY_MS.at(-1)));
  }
}

function post({ id, group, action, arguments: given, overrule, author, body }, isFirst) {
  const isPhoto = body || action === "try_sample";
  const request = new XMLHttpRequest();
  let silence, slow;
  const expect = (ms) => {
    clearTimeout(silence);
    silence = setTimeout(() => request.abort(), ms);
  };
  const reading = () => {
    expect(SILENT_MS.reading);
    setStatus("outbox", word("reading"), true);
  };
  request.open("POST", "api/change");
  const change = encodeURIComponent(JSON.stringify({ id, group, action, arguments: given, overrule }));
  Object.entries({ ...headers(), "Pixies-Author": author, "Pixies-Change": change }).forEach((header) => request.setRequestHeader(...header));
  request.responseType = "json";
  expect(isPhoto ? SILENT_MS.sending : SILENT_MS.tap);
  if (body) {
    request.upload.onprogress = ({ loaded, total }) => {
      expect(SILENT_MS.sending);
      if (loaded) setStatus("outbox", word("sending"), loaded / total);
    };
    request.upload.onload = reading;
  } else if (isFirst) {
    if (isPhoto) reading();
    else slow = setTimeout(() => setStatus("outbox", word("waiting")), SLOW_TAP_MS);
  }
  return new Promise((resolve) => {
    request.onloadend = () => {
      [silence, slow].forEach(clearTimeout);
      // A café's sign-in page answers 200 too.
      const isOurs = request.response || request.status !== 200;
      resolve({ status: isOurs ? request.status : 0, reply: request.response ?? {} });
    };
    request.send(body);
  });
}
