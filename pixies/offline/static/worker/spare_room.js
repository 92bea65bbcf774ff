// Deleting from the database writes to the browser's storage first. A file of noise keeps room free for that.

const BLOCK = 65_536;
// Chromium counts deleted data for a while longer. So after a deletion, part of the spare room may be used in its place.
const BLOCKS = { usually: 192, afterDeleting: 64 };
const CACHE = `${self.name}SpareRoom`;

export async function keepSpareRoom(hasDeleted) {
  const cache = await caches.open(CACHE);
  if ((await cache.keys()).length) return;
  const length = hasDeleted ? BLOCKS.afterDeleting : BLOCKS.usually;
  await cache.put("/spare-room", new Response(new Blob(Array.from({ length }, () => crypto.getRandomValues(new Uint8Array(BLOCK))))));
}

export async function lendSpareRoom() {
  await (await caches.open(CACHE)).delete("/spare-room");
}
