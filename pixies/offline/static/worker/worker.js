// Runs the scorer. It answers a request only once what that has changed is in the browser's storage.

import { bytesIn, free } from "./memory.js";
import { loadParts } from "./parts.js";
import { decode } from "./photo.js";
import { startPython } from "./runtimes.js";
import { keepSpareRoom, lendSpareRoom } from "./spare_room.js";
import { storedFolder } from "./stored.js";

// Python finds a request's file at BODY, and puts a reply's file there.
const [HOME, BODY, FINE_TUNED] = ["/data", "/tmp/body", "/fine-tuned"];
const UNCHANGED = 204;
const IDLE_MS = 200;
const isFull = (error) => error?.name === "QuotaExceededError";
let python, FS, scorer, stored, upload, warmingUp, idle;

async function start() {
  python = await startPython(await loadParts((progress) => postMessage({ progress })));
  FS = python.FS;
  scorer = python.pyimport("pixies.offline.answers").Scorer(HOME, BODY, FS.analyzePath(FINE_TUNED).exists ? FINE_TUNED : undefined);
  upload = python.pyimport("vision.load").upload;
  stored = storedFolder(FS, HOME, `${self.name}Data`);
  await stored.catchUp();
}

// Where another tab has saved meanwhile, the work is done again on what that tab has left.
async function saving(work) {
  for (;;) {
    await stored.catchUp();
    const result = work();
    const outcome = await stored.save();
    if (outcome !== "overtaken") return { ...result, isSaved: outcome === "saved", version: stored.version() };
  }
}

function fromPython({ address, headers }, bytes) {
  if (address === "api/version" || headers["Pixies-Version"] === stored.version()) return { status: UNCHANGED };
  FS.writeFile(BODY, bytes, { canOwn: true });
  const [status, reply] = JSON.parse(scorer.answer(address, JSON.stringify(headers)));
  const { contents, usedBytes } = FS.lookupPath(BODY).node;
  // A Blob is not copied again on its way to the page, and an archive may be large.
  const body = address.startsWith("api/") ? undefined : new Blob([contents.subarray(0, usedBytes)]);
  FS.unlink(BODY);
  return { status, reply, body };
}

const roomFor = (width, height) => bytesIn(python)(upload.make_room(width, height), 3 * width * height);

// With full storage, what was deleted goes for good at once, and a change that only deletes may use the spare room.
async function answer(request) {
  const { body, headers } = request;
  const bytes = new Uint8Array(body instanceof Blob ? await body.arrayBuffer() : (body ?? 0));
  // The browser decodes asynchronously, so that is done before Python is called.
  if (bytes.length && !(await decode(bytes, roomFor))) upload.make_room(0, 0);
  const adds = scorer.adds(headers["Pixies-Change"] ?? "");
  async function attempt() {
    if (adds) await keepSpareRoom(stored.hasShrunk());
    return saving(() => fromPython(request, bytes));
  }
  try {
    return await attempt();
  } catch (error) {
    if (!isFull(error)) throw error;
    await lendSpareRoom();
    await saving(() => scorer.free_room());
    return await attempt();
  } finally {
    free(bytes);
  }
}

function failed(error, { address }) {
  console.error(error);
  stored.forgetChanges();
  if (error instanceof DOMException) return { trouble: isFull(error) ? "full" : "noStorage" };
  // A runtime that has failed in the middle of a change may be broken for good.
  return { trouble: "crashed", isBroken: address === "api/change" || error?.name !== "PythonError" };
}

function warmUpWhenIdle(delay) {
  idle = setTimeout(() => warmingUp.next().done || warmUpWhenIdle(0), delay);
}

onmessage = async ({ data: request }) => {
  clearTimeout(idle);
  postMessage(await answer(request).catch((error) => failed(error, request)));
  warmingUp ??= scorer.warm_up(request.headers["Pixies-Language"]);
  warmUpWhenIdle(IDLE_MS);
};

start().then(
  () => postMessage({}),
  (error) => {
    console.error(error);
    const trouble = error.name === "VersionError" ? "newer" : error instanceof DOMException ? "noStorage" : "cannotRun";
    postMessage({ progress: { trouble } });
  },
);
