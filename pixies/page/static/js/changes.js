// Sees each tap or photo through to its end: a new screen, or a message with a way on.

import { here, isHere } from "../views/js/addresses.js";
import { byId, frame, root } from "../views/js/frame.js";
import { inGroup, invitation, isOpen, keepTo } from "./group.js";
import { allKept, forget, keep, keepForLong } from "./kept.js";
import { clearMessages, setStatus, tell, word } from "../views/js/notes.js";
import { server } from "./offline.js";
import { deliver, isArchive, resume } from "./outbox.js";
import { TOO_LARGE, author, newId, ofTab } from "./phone.js";
import { go, refresh, refreshAfter } from "./screen.js";
import { holdForTheLink, isShutOut, sendWaiting } from "./shut_out.js";
import { fitToSend } from "./transport.js";

const CONFLICT = 409;
const FINAL = [400, 404];
// Back does not return to the screens on which these were done.
const ENDS_ITS_SCREEN = /^(delete_|start_game$|leave_group$|seat_table$|give_to_player$|score_the_middle$|add_table_to_game$)/;
const TAKES_SEVERAL = ["photograph", "show_cards"];
let choosing;

// `asked` is an action and its arguments. `then` is where to go once it is done.
export const change = (asked, then) => send({ ...asked, ...context(), then });

const context = () => ({ id: newId(), group: server.group, author, from: here(), overrule: false });

// The workbench cancels this event for a file in its list, and shows the answer there instead.
const isTakenOver = (type, detail) => !frame.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));

async function send(change, how = deliver) {
  const { status, reply } = await how(change);
  if (status === 200) return isTakenOver("answered", { change, go: reply.go }) ? refreshAfter(change) : done(change, reply);
  const text = reply.error ?? word(status !== TOO_LARGE ? "failed" : isArchive(change) ? "proxyLimitArchive" : "proxyLimit", { status });
  refused(Object.assign(change, { refusal: { status, text, rest: reply.rest, labels: { theirs: reply.theirs, mine: reply.mine } } }));
}

function done(change, reply) {
  const isUpload = change.source || change.action === "try_sample";
  const isSwitch = Boolean(reply.group) && !isOpen(reply.group);
  // What was waiting for another group must not lead back there.
  const stayed = isSwitch || ((reply.group || isOpen(change.group)) && (isUpload ? isHere(change.from) : change.from === here()));
  const address = inGroup(reply.go ?? change.then ?? "", reply.group ?? change.group);
  if (reply.group) {
    keepTo(reply.group);
    sendWaiting(reply.group);
  }
  if (address && stayed) go(address, { replace: isHere(address) || ENDS_ITS_SCREEN.test(change.action) });
  else refreshAfter(change);
  if (isUpload && address && !stayed && !isHere(address)) tell(whereItArrived(change, reply), { open: () => go(address), close() {} });
  else if (reply.say) tell(reply.say);
}

function whereItArrived({ group }, reply) {
  const name = !reply.group && !isOpen(group) && server.groupNames[group];
  return name ? `${word("arrivedIn", { group: name })} ${reply.say ?? ""}` : (reply.say ?? word("arrived"));
}

// A refused change stays on the phone until the player has chosen, through a reload too.
function refused(change) {
  const { status, text, rest, labels } = change.refusal;
  const drop = () => {
    forget(change);
    refreshAfter(change);
  };
  const again = (overrule) => () => send({ ...change, overrule, refusal: undefined });
  if (isShutOut(status)) {
    holdForTheLink(change, send);
    refresh();
  } else if (status === CONFLICT) {
    const theirs = () => {
      forget(change);
      if (rest) send({ ...change, ...rest, id: newId(), refusal: undefined });
      else if (change.from === here()) go(root.querySelector("[data-closes]")?.href ?? here());
    };
    keep(change);
    // A conflict with another phone stays until it is answered. Any other has its own labels, and lapses with its screen.
    tell(text, { theirs, mine: again(true) }, { labels, lapses: labels.theirs && change.from === here() && "theirs" });
  } else if (!FINAL.includes(status)) {
    keep(change);
    keepForLong();
    tell(text, { retry: again(change.overrule), discard: drop });
  } else if (isTakenOver("answered", { change, problem: text })) {
    forget(change);
  } else if (change.source) {
    keep({ ...change, body: undefined });
    const retry = () => {
      forget(change);
      choose(change, change.source);
    };
    tell(text, { close: () => forget(change), retry }, { lapses: "close" });
  } else {
    drop();
    tell(text, { close() {} }, { lapses: "close" });
  }
}

// What the photo is for is settled now, so nothing that happens while the camera is open can misplace it.
export function choose({ action, arguments: target }, source) {
  clearMessages();
  choosing = { action, arguments: target, source, ...context() };
  ofTab.pixiesChoosing = JSON.stringify(choosing);
  const input = byId(`from-${source}`);
  input.multiple = "takesSeveral" in frame.dataset && source !== "camera" && TAKES_SEVERAL.includes(action) && !target.board && !target.round;
  input.click();
}

// Sends dropped files with the action that the screen names in its data-drop.
export function sendDropped(files) {
  const asked = root.querySelector("[data-drop]")?.dataset.drop ?? '{"action": "photograph", "arguments": {}}';
  if (asked) return sendFiles({ ...JSON.parse(asked), source: "file", ...context() }, files);
}

async function chosen({ target: input }) {
  const [files, change] = [[...input.files], choosing];
  choosing = undefined;
  await (change ? sendFiles(change, files) : sendDropped(files));
  input.value = "";
  if (!choosing) delete ofTab.pixiesChoosing;
}

// Files go in the order of their names. With several, nothing says which is the next player's, so none is given to them.
async function sendFiles(first, files) {
  files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const given = files.length > 1 ? { ...first.arguments, turn: undefined } : first.arguments;
  const changes = files.map(({ name }, index) => ({ ...first, id: index ? newId() : first.id, arguments: { ...given, name: name.slice(0, 200) } }));
  frame.dispatchEvent(new CustomEvent("chosen", { detail: changes }));
  for (const [index, file] of files.entries()) await sendFile(changes[index], file);
}

async function sendFile(change, file) {
  const refuse = (text) => {
    setStatus("outbox");
    refused({ ...change, refusal: { status: FINAL[0], text } });
  };
  setStatus("outbox", word(isArchive(change) ? "sendingArchive" : "sending"), 0);
  try {
    const small = isArchive(change) ? file : await fitToSend(file, change.arguments.board ? "tableau" : "table");
    const limit = isArchive(change) ? server.maxArchiveBytes : server.maxBytes;
    if (small.size > limit) refuse(word("tooLarge", { file: file.name, limit: Math.floor(limit / 1e6) }));
    // The bytes are kept, since the camera's file may be gone by the time the connection is back.
    else send({ ...change, body: isArchive(change) ? file : await small.arrayBuffer() });
  } catch {
    refuse(word("unreadable"));
  }
}

export function acceptInvitation() {
  const asked = invitation();
  if (!asked) return;
  clearMessages();
  change(asked).then(refresh);
}

export async function takeUpAgain() {
  for (const input of frame.querySelectorAll("input[type=file]")) {
    input.addEventListener("change", chosen);
    input.addEventListener("cancel", () => delete ofTab.pixiesChoosing);
  }
  const lost = ofTab.pixiesChoosing && JSON.parse(ofTab.pixiesChoosing);
  delete ofTab.pixiesChoosing;
  const kept = await allKept();
  // An invitation has gone ahead, and may have let the phone in again.
  for (const change of kept) change.refusal && !isShutOut(change.refusal.status) ? refused(change) : send(change, resume);
  if (lost && !kept.some(({ id }) => id === lost.id)) {
    tell(word("reloaded"), { close() {}, retry: () => choose(lost, lost.source) }, { lapses: "close" });
  }
}
