// Makes Python's data folder last. Its files lie in memory, and each change goes to IndexedDB in one transaction.
// The store "chunks" has the files' contents by [path, number]. "folder" has one entry, with a version and their sizes.

import { free } from "./memory.js";

const FORMAT = 1;
// A tap changes a few pages of the database, and only their chunks are written. It is part of the format.
const CHUNK = 32_768;
const STORES = ["folder", "chunks"];
const NOTHING = { version: "empty", sizes: {} };

const chunksIn = (size) => Math.ceil(size / CHUNK);
const chunksOf = (path, from = 0) => IDBKeyRange.bound([path, from], [path, Infinity]);
const resultOf = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

export function storedFolder(FS, home, name) {
  // `saved` is the entry that the files in memory stand for, and `nodes` are those files.
  let db, saved, nodes, hasShrunk;

  const { stream: operations } = FS.filesystems.MEMFS.ops_table.file;
  const write = operations.write;
  operations.write = (stream, bytes, offset, length, position, canOwn) => {
    for (let chunk = Math.floor(position / CHUNK); chunk < chunksIn(position + length); chunk++) (stream.node.written ??= new Set()).add(chunk);
    const before = stream.node.contents;
    const written = write(stream, bytes, offset, length, position, canOwn);
    if (stream.node.contents !== before) free(before); // the file has outgrown it
    return written;
  };

  function* filesIn(folder, prefix = "") {
    for (const [child, node] of Object.entries(folder.contents)) {
      if (FS.isDir(node.mode)) yield* filesIn(node, `${prefix}${child}/`);
      else yield [prefix + child, node];
    }
  }
  const inMemory = () => new Map(filesIn(FS.lookupPath(home).node));

  function settle(entry) {
    [saved, nodes] = [entry, inMemory()];
    for (const node of nodes.values()) delete node.written;
  }

  async function begin(mode, triesLeft = 1) {
    try {
      if (!db) {
        const opening = indexedDB.open(name, FORMAT);
        opening.onupgradeneeded = () => STORES.forEach((store) => opening.result.createObjectStore(store));
        db = await resultOf(opening);
        db.onversionchange = ({ target }) => target.close();
      }
      const transaction = db.transaction(STORES, mode, { durability: "strict" });
      const entry = (await resultOf(transaction.objectStore("folder").get(0))) ?? NOTHING;
      return { transaction, entry, chunks: transaction.objectStore("chunks") };
    } catch (error) {
      db = undefined; // Safari drops the connection of a tab that slept
      if (!triesLeft) throw error;
      return begin(mode, triesLeft - 1);
    }
  }

  // Loads the folder if it is not what is stored: at the start, after another tab's change, or after a failed one.
  async function catchUp() {
    const { entry, chunks } = await begin("readonly");
    if (entry.version === saved?.version) return;
    saved = undefined;
    for (const path of inMemory().keys()) FS.unlink(`${home}/${path}`);
    for (const [path, size] of Object.entries(entry.sizes)) {
      const content = new Uint8Array(size);
      (await resultOf(chunks.getAll(chunksOf(path)))).forEach((chunk, number) => content.set(chunk, number * CHUNK));
      FS.mkdirTree(`${home}/${path}`.replace(/[^/]*$/, ""));
      FS.writeFile(`${home}/${path}`, content, { canOwn: true });
    }
    settle(entry);
  }

  function* changedChunks(files) {
    for (const [path, node] of files) {
      const before = nodes.get(path) === node ? saved.sizes[path] : 0;
      const firstResized = before === node.usedBytes ? Infinity : Math.floor(Math.min(before, node.usedBytes) / CHUNK);
      for (let number = 0; number < chunksIn(node.usedBytes); number++) {
        if (number >= firstResized || node.written?.has(number)) yield [path, number, node];
      }
    }
  }

  // Gives "unchanged", "saved", or "overtaken" where another tab has saved first. Then nothing is written.
  async function save() {
    const [files, before] = [inMemory(), saved];
    const changed = [...changedChunks(files)];
    const sizes = Object.fromEntries([...files].map(([path, { usedBytes }]) => [path, usedBytes]));
    const shortened = Object.keys(before.sizes).filter((path) => (sizes[path] ?? -1) < before.sizes[path]);
    if (!changed.length && !shortened.length) return "unchanged";
    saved = undefined;
    const { transaction, entry, chunks } = await begin("readwrite");
    if (entry.version !== before.version) return "overtaken";
    const after = { version: crypto.randomUUID(), sizes };
    await new Promise((resolve, reject) => {
      Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) });
      try {
        for (const path of shortened) chunks.delete(chunksOf(path, chunksIn(sizes[path] ?? 0)));
        for (const [path, number, { contents, usedBytes }] of changed) {
          const chunk = contents.slice(number * CHUNK, Math.min(usedBytes, (number + 1) * CHUNK));
          chunks.put(chunk, [path, number]);
          free(chunk);
        }
        transaction.objectStore("folder").put(after, 0);
      } catch (error) {
        reject(error);
        transaction.abort(); // or the half that was written would be committed
      }
    });
    settle(after);
    hasShrunk ||= shortened.length > 0;
    return "saved";
  }

  FS.mkdirTree(home);
  return { catchUp, save, version: () => saved?.version, hasShrunk: () => hasShrunk, forgetChanges: () => (saved = undefined) };
}
