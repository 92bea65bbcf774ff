// Keeps one release on the phone, and fetches stored pictures from the tab that shows them.
// The build puts ASSETS and PAGE in front of this, and SHELL and PIECES with a checksum for each file.

const FILES = { ...SHELL, ...PIECES };
// All releases share it, so that a new one downloads only what has changed.
const CACHE = `${registration.scope}pixies-alone`;
// This entry is there once a release has all its files.
const WHOLE = "whole";
const [SLOW_MS, STALLED_MS] = [500, 120_000];
const within = (url) => (url.startsWith(registration.scope) ? url.slice(registration.scope.length).split(/[?#]/)[0] : null);

async function missing(cache) {
  const kept = (await cache.keys()).map(({ url }) => within(url));
  return Object.keys(FILES).filter((name) => !kept.includes(name));
}

async function file(name) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(name, { ignoreVary: true });
  if (kept) return kept;
  // The cache below keeps it, and the browser's own may hold a damaged copy.
  const fetched = await fetch(name, { integrity: FILES[name], cache: "no-store", signal: AbortSignal.timeout(STALLED_MS) });
  try {
    await cache.put(name, fetched.clone());
    if (!(await missing(cache)).length) await cache.put(WHOLE, new Response());
  } catch {} // with no room it still runs, and the next visit tries again
  return fetched;
}

// A release that works stays until the next is whole. On a first visit the page fetches the pieces, and shows how far it is.
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(SHELL).map(file));
  if (await cache.match(WHOLE)) {
    for (const name of await missing(cache)) await file(name);
    if ((await missing(cache)).length) throw new Error("There is no room for the new release.");
  }
  await skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) if (!(within(url) in FILES || within(url) === WHOLE)) await cache.delete(url);
  await clients.claim();
}

// A host that is down, or has lost the site, must not shut players out of their games.
async function isAnotherApps(answer) {
  if (answer.status === 404 || answer.status >= 500) return false;
  return !(await answer.clone().text()).includes("data-pixies-alone");
}

async function page(event) {
  const another = fetch(event.request, { cache: "no-cache" }).then(async (answer) => (await isAnotherApps(answer)) && answer).catch(() => {});
  const inTime = await Promise.race([another, new Promise((resolve) => setTimeout(resolve, SLOW_MS))]);
  event.waitUntil(another.then((answer) => answer && makeWay(!inTime && event.resultingClientId)));
  return inTime || new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// Leaves the address to the other app, and reloads the tab that gave up waiting for it. The games stay.
async function makeWay(tabId) {
  const tab = tabId && (await clients.get(tabId));
  await registration.unregister();
  await caches.delete(CACHE);
  if (tab) tab.postMessage({ release: null });
}

async function fromTheTab({ clientId, request }) {
  const [tab, { port1, port2 }] = [await clients.get(clientId), new MessageChannel()];
  if (!tab) return new Response(null, { status: 404 });
  tab.postMessage({ address: request.url.slice(registration.scope.length) }, [port2]);
  const { status, reply, body } = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  return new Response(body, { status, headers: status === 200 ? reply : {} });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
// A tab asks which release is kept. After a forced reload it must be claimed again.
addEventListener("message", (event) => event.waitUntil(clients.claim().then(() => event.source.postMessage({ release: ASSETS }))));
addEventListener("fetch", (event) => {
  const [{ method, mode }, name] = [event.request, within(event.request.url)];
  if (method !== "GET" || name === null) return;
  if (mode === "navigate" && ["", "index.html"].includes(name)) event.respondWith(page(event));
  else if (Object.hasOwn(FILES, name)) event.respondWith(file(name));
  else if (name.startsWith("pixies-stored/")) event.respondWith(fromTheTab(event));
});
