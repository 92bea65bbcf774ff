// Keeps unanswered requests across a reload. Where the browser allows no storage, they live in memory only.

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opened;

async function withStore(use) {
  try {
    if (!opened) {
      const request = indexedDB.open("pixies", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("outbox", { keyPath: "id" });
      opened = answer(request);
    }
    return await answer(use((await opened).transaction("outbox", "readwrite").objectStore("outbox")));
  } catch {
    opened = undefined; // Safari drops the connection of a tab that slept
  }
}

export const keep = (change) => withStore((store) => store.put(change));
export const forget = (change) => withStore((store) => store.delete(change.id));
export const allKept = async () => ((await withStore((store) => store.getAll())) ?? []).sort((a, b) => a.made - b.made);
