// Lets the page open with no connection. The server puts ASSETS and FILES in front of this.

const SLOW_MS = 2500;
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

// The server's own page comes first, as it may be a newer one.
async function page(request) {
  const fresh = fetch(request);
  const answer = await Promise.race([fresh.catch(() => {}), new Promise((resolve) => setTimeout(resolve, SLOW_MS))]);
  if (answer?.headers.has("Pixies-Reply") || answer?.type === "opaqueredirect") return answer;
  return (await kept(PAGE)) ?? fresh;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.url.split(/[?#]/)[0] === registration.scope) event.respondWith(page(request));
  else if (request.url.startsWith(`${CACHE}/`)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
