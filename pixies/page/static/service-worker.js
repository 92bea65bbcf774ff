// Lets the page open with no connection. The server puts ASSETS, FILES and IS_PUBLIC in front of this.

const SLOW_MS = 2500;
const FIRST_PROXY_ERROR = 502;
const PAGE = "offline.html";
const CACHE = registration.scope + ASSETS;

async function install() {
  const page = await fetch(PAGE);
  if (!(await page.clone().text()).includes(ASSETS)) throw new Error("The server was upgraded meanwhile.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(PAGE, page);
  await skipWaiting();
}

async function activate() {
  const earlier = (await caches.keys()).filter((name) => name !== CACHE && name.startsWith(`${registration.scope}assets/`));
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await clients.claim();
}

const kept = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

// Only a public server has a proxy, which answers with an error of its own while the scorer is down.
const isDown = (answer) => !answer || (IS_PUBLIC && answer.status >= FIRST_PROXY_ERROR && !answer.headers.has("Pixies-Reply"));
// A redirect does not tell whose it is.
const isAnotherApps = (answer) => !isDown(answer) && !answer.headers.has("Pixies-Reply") && answer.type !== "opaqueredirect";

// Whoever answers comes first: the scorer may have a newer page, and port 8501 is every Streamlit app's.
async function page(event) {
  const fresh = fetch(event.request);
  const answered = fresh.catch(() => {});
  const inTime = await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, SLOW_MS))]);
  const keptPage = isDown(inTime) && (await kept(PAGE));
  event.waitUntil(answered.then((answer) => isAnotherApps(answer) && makeWay(keptPage && event.resultingClientId)));
  return keptPage || fresh;
}

// Leaves the address to the other app, and reloads the tab that gave up waiting for it. The outbox stays.
async function makeWay(tabId) {
  await caches.delete(CACHE);
  const tab = tabId && (await clients.get(tabId));
  await registration.unregister();
  if (tab) tab.postMessage("reload");
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.url.split(/[?#]/)[0] === registration.scope) event.respondWith(page(event));
  else if (request.url.startsWith(`${CACHE}/`)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
