// Keeps unanswered requests across a reload. Where the browser allows no storage, they live in memory only.

import { KEPT_AS } from "./transport.js";

const stored = new WeakSet();
let opened;

const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open(KEPT_AS, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("outbox", { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function withStore(use, triesLeft = 2) {
  try {
    const transaction = (await (opened ??= open())).transaction("outbox", "readwrite");
    const request = use(transaction.objectStore("outbox"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result;
  } catch {
    opened = undefined; // Safari drops the connection of a tab that slept
    if (triesLeft) return withStore(use, triesLeft - 1);
  }
}

export async function keep(change) {
  if (await withStore((store) => store.put(change))) stored.add(change);
}

// A browser may clear a site's storage to make room. Firefox asks the player, so this is only for what has to wait.
let asked;
export const keepForLong = () => (asked ??= navigator.storage?.persist?.().catch(() => {}));

export async function allKept() {
  const changes = (await withStore((store) => store.getAll())) ?? [];
  changes.forEach((change) => stored.add(change));
  return changes.sort((a, b) => a.made - b.made);
}

export const isKept = (change) => stored.has(change);
export const forget = (change) => withStore((store) => store.delete(change.id));
