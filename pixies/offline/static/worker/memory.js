// A phone ends a tab that takes too much memory, and a browser collects its garbage late.

// Gives an array's memory back at once, where the browser can.
export function free({ buffer }) {
  if (buffer.byteLength) buffer.transfer?.(0);
}

// Gives a function from an address and a size to those bytes of Python's memory.
export const bytesIn = (python) => (at, size) => python._module.HEAPU8.subarray(at, at + size);
