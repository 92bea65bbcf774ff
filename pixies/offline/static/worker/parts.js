// Gets the parts that the build has cut into pieces. The service worker keeps each piece that has arrived.

import { free } from "./memory.js";

const RETRY_MS = 2000;

async function piece(name, onCut) {
  for (;;) {
    try {
      const address = `../../../${name}`;
      const response = (await caches.match(address, { ignoreVary: true })) ?? (await fetch(address));
      if (response.ok) return await response.arrayBuffer();
    } catch {}
    onCut();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// Gives the files of all parts, as a Map by their names.
export async function loadParts(onProgress) {
  const parts = await (await fetch("parts.json")).json();
  const [files, total] = [new Map(), parts.reduce((sum, { bytes }) => sum + bytes, 0)];
  let loaded = 0;
  const load = async (part) => {
    const pieces = [];
    const packed = new ReadableStream({
      async pull(stream) {
        const bytes = new Uint8Array(await piece(part.pieces[pieces.length], () => onProgress({ loaded, total, trouble: "cutOff" })));
        onProgress({ loaded: (loaded += bytes.length), total });
        stream.enqueue(bytes);
        if (pieces.push(bytes) === part.pieces.length) stream.close();
      },
    });
    const content = new Uint8Array(Object.values(part.files).reduce((sum, size) => sum + size));
    let filled = 0;
    const write = (bytes) => (content.set(bytes, filled), (filled += bytes.length), free(bytes));
    await packed.pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream({ write }));
    pieces.forEach(free);
    let start = 0;
    for (const [name, size] of Object.entries(part.files)) files.set(name, content.subarray(start, (start += size)));
  };
  await Promise.all(parts.map(load));
  return files;
}
