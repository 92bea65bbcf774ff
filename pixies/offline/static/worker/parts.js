// Gets the parts that the build has cut into pieces. The service worker keeps each piece that has arrived.

import { free } from "./memory.js";

const RETRY_MS = 2000;

const addressOf = (piece) => `../../../${piece}`;

async function downloaded(piece, onCut) {
  for (;;) {
    try {
      const response = await fetch(addressOf(piece));
      if (response.ok) return await response.arrayBuffer();
    } catch {}
    onCut();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// Gives the files of all parts, as a Map by their names. `onProgress` hears nothing where all pieces are kept already.
export async function loadParts(onProgress) {
  const parts = await (await fetch("parts.json")).json();
  const [files, total] = [new Map(), parts.reduce((sum, { bytes }) => sum + bytes, 0)];
  let [loaded, isDownloading] = [0, false];
  async function bytesOf(piece) {
    const kept = await caches.match(addressOf(piece), { ignoreVary: true });
    isDownloading ||= !kept;
    const bytes = await (kept?.arrayBuffer() ?? downloaded(piece, () => onProgress({ loaded, total, trouble: "cutOff" })));
    loaded += bytes.byteLength;
    if (isDownloading) onProgress({ loaded, total });
    return new Uint8Array(bytes);
  }
  const load = async (part) => {
    const pieces = [];
    const packed = new ReadableStream({
      async pull(stream) {
        const bytes = await bytesOf(part.pieces[pieces.length]);
        stream.enqueue(bytes);
        if (pieces.push(bytes) === part.pieces.length) stream.close();
      },
    });
    const content = new Uint8Array(Object.values(part.files).reduce((sum, size) => sum + size));
    let filled = 0;
    function write(bytes) {
      content.set(bytes, filled);
      filled += bytes.length;
      free(bytes);
    }
    await packed.pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream({ write }));
    pieces.forEach(free);
    let start = 0;
    for (const [name, size] of Object.entries(part.files)) files.set(name, content.subarray(start, (start += size)));
  };
  await Promise.all(parts.map(load));
  return files;
}
