// Taps and photos for a table or a group that has shut this phone out. They wait until it has the new link.

import { forget, keep, keepForLong } from "./kept.js";
import { tell, word } from "../views/js/notes.js";
import { server } from "./offline.js";

export const TURNED_AWAY = 403;
const LEFT_BEHIND = 410;
export const isShutOut = (status) => [TURNED_AWAY, LEFT_BEHIND].includes(status);

let waiting = [];
let message, send, wasShutOut, openGroup;

// Gives the waiting changes that `wanted` picks, and no longer holds them.
function takeWaiting(wanted) {
  const taken = waiting.filter(wanted);
  waiting = waiting.filter((change) => !wanted(change));
  if (taken.length) offer();
  return taken.map((change) => ({ ...change, refusal: undefined }));
}

export const sendWaiting = (group) => takeWaiting((change) => change.group === group).forEach((change) => send(change));

export function holdForTheLink(change, sender) {
  keep(change);
  keepForLong();
  waiting.push(change);
  send = sender;
  offer();
}

// This is called with each screen, as the new link may have been opened in another tab.
export function standsNow(isOut, groupName = openGroup) {
  if (wasShutOut && !isOut) sendWaiting(server.group);
  const hasMoved = groupName !== openGroup;
  [wasShutOut, openGroup] = [isOut, groupName];
  if (hasMoved) offer();
}

// One message stands for all of them.
function offer() {
  message?.remove();
  if (!waiting.length) return;
  const isElsewhere = (change) => change.body && change.group !== server.group;
  const photosHere = () => takeWaiting(isElsewhere).forEach((photo) => send({ ...photo, group: server.group }));
  const discard = () => takeWaiting(() => true).forEach(forget);
  const choices = { close() {}, ...(openGroup && waiting.some(isElsewhere) && { photosHere }), discard };
  message = tell(word("needsLink"), choices, { lapses: "close", warnings: { photosHere: word("confirmPhotosHere", { group: openGroup }) } });
}
