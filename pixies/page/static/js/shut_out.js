// Taps and photos for a group whose link was renewed. They wait on the phone until it has the new link.

import { forget, keep } from "./kept.js";
import { tell, word } from "./notes.js";
import { server } from "./offline.js";

export const SHUT_OUT = 410;
let waiting = [];
let message;

// All that wait, or those that `wanted` picks. They are the caller's from then on.
export function takeWaiting(wanted = () => true) {
  const taken = waiting.filter(wanted);
  waiting = waiting.filter((change) => !wanted(change));
  if (!waiting.length) message?.remove();
  return taken.map((change) => ({ ...change, refusal: undefined }));
}

// One message stands for all of them.
export function holdForTheLink(change, send) {
  keep(change);
  waiting.push(change);
  offer(send);
}

function offer(send) {
  const photosHere = () => {
    takeWaiting((change) => change.body).forEach((photo) => send({ ...photo, group: server.group }));
    if (waiting.length) offer(send);
  };
  const choices = { discard: () => takeWaiting().forEach(forget), ...(waiting.some((change) => change.body) && { photosHere }), close() {} };
  message?.remove();
  message = tell(word("needsLink"), choices, { lapses: true });
}
