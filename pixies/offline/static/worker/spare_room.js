// Deleting from the database writes to the browser's storage first. A file of noise keeps room free for that.

const [BLOCK, BLOCKS] = [65_536, 96];
const CACHE = `${self.name}SpareRoom`;

export async function keepSpareRoom() {
  const cache = await caches.open(CACHE);
  if ((await cache.keys()).length) return;
  await cache.put("/spare-room", new Response(new Blob(Array.from({ length: BLOCKS }, () => crypto.getRandomValues(new Uint8Array(BLOCK))))));
}

export async function lendSpareRoom() {
  await (await caches.open(CACHE)).delete("/spare-room");
}
