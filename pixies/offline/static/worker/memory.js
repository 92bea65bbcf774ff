// A phone ends a tab that takes too much memory, and a browser collects its garbage late.

// Gives an array's memory back at once, where the browser can.
export const free = ({ buffer }) => void (buffer.byteLength && buffer.transfer?.(0));
