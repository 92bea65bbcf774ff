// Gets the parts that the build has cut into pieces. The service worker keeps each piece that has arrived.

const RETRY_MS = 2000;

async function piece(name, onCut) {
  for (;;) {
    try {
      const response = await fetch(`../../../${name}`);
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
    const names = [...part.pieces];
    const packed = new ReadableStream({
      async pull(stream) {
        const bytes = new Uint8Array(await piece(names.shift(), () => onProgress({ loaded, total, trouble: "cutOff" })));
        onProgress({ loaded: (loaded += bytes.length), total });
        stream.enqueue(bytes);
        if (!names.length) stream.close();
      },
    });
    const content = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    let start = 0;
    for (const [name, size] of Object.entries(part.files)) files.set(name, new Uint8Array(content, (start += size) - size, size));
  };
  await Promise.all(parts.map(load));
  return files;
}
