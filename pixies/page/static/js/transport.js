// Carries requests to the scorer, over HTTP. The phone alone has another file in the place of this one.

import { setStatus, word } from "../views/js/notes.js";
import { TOO_LARGE, UNANSWERED, served } from "./phone.js";

export { shrunk as fitToSend } from "../views/js/shrink.js";
// The name under which the phone keeps what belongs to this scorer.
export const KEPT_AS = "pixies";
// Whether a plain link can download the scorer's files.
export const LINKS_DOWNLOAD = true;
// A proxy, or a café's sign-in page, answers too. Only the scorer's replies have this header.
const OWN_REPLY = "Pixies-Reply";
// How long nothing may happen before a request is given up and sent again.
const SILENT_MS = { tap: 6000, sending: 20_000, reading: 120_000 };
const SLOW_TAP_MS = 1500;

// Asks for a screen or for news. Gives the status and the reply, or neither.
export async function ask(address, headers, signal) {
  try {
    const response = await fetch(served(address), { headers, signal });
    if (!response.headers.has(OWN_REPLY)) return {};
    return { status: response.status, reply: [200, 400].includes(response.status) ? await response.json() : undefined };
  } catch {
    return {};
  }
}

// Sends a change, and shows how far it is. `sending` and `busy` name the words for one that is slow.
export function carry(headers, body, { isSlow, isFirst, sending, busy }) {
  const request = new XMLHttpRequest();
  let silence, slow;
  const expect = (ms) => {
    clearTimeout(silence);
    silence = setTimeout(() => request.abort(), ms);
  };
  const reading = () => {
    expect(SILENT_MS.reading);
    setStatus("outbox", word(busy), true);
  };
  request.open("POST", served("api/change"));
  Object.entries(headers).forEach((header) => request.setRequestHeader(...header));
  request.responseType = "json";
  expect(isSlow ? SILENT_MS.sending : SILENT_MS.tap);
  if (body) {
    request.upload.onprogress = ({ loaded, total }) => {
      expect(SILENT_MS.sending);
      if (loaded) setStatus("outbox", word(sending), loaded / total);
    };
    request.upload.onload = reading;
  } else if (isFirst) {
    if (isSlow) reading();
    else slow = setTimeout(() => setStatus("outbox", word("waiting")), SLOW_TAP_MS);
  }
  return new Promise((resolve) => {
    request.onloadend = () => {
      [silence, slow].forEach(clearTimeout);
      const isWhole = request.response || request.status !== 200;
      const counts = (request.getResponseHeader(OWN_REPLY) && isWhole) || request.status === TOO_LARGE;
      resolve({ status: counts ? request.status : UNANSWERED, reply: request.response ?? {} });
    };
    request.send(body);
  });
}
