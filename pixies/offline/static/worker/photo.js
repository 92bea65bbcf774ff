// Has the browser decode a player's photo, turn it upright and make it sRGB.

import { free } from "./memory.js";

// As many as the page would send to a server.
const MOST_PIXELS = 8e6;
const STRIP = 128;
const END_MARKER = [0xff, 0xd9];
// Safari's private mode may add noise to what a canvas gives back, so an opaque pixel need not read 255.
const LEAST_ALPHA = 200;

const imageOf = (bytes) => createImageBitmap(new Blob([bytes])).catch(() => {});
const isJpeg = (bytes) => bytes[0] === 0xff && bytes[1] === 0xd8;

// Some cameras leave a JPEG's end marker out, and Chromium then refuses it. With one, it would take a cut file too.
function withAnEnd(bytes, jpeg) {
  const ended = new Uint8Array(bytes.length + END_MARKER.length);
  ended.set(bytes);
  ended.set(END_MARKER, bytes.length);
  return jpeg.isWhole(ended) && imageOf(ended);
}

// `roomFor(width, height)` gives the array for its RGB levels. Says whether the file is a whole photo.
export async function decode(file, roomFor, jpeg) {
  const image = (await imageOf(file)) ?? (isJpeg(file) && (await withAnEnd(file, jpeg)));
  if (!image) return false;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  // Drawing in strips saves two copies of the whole photo.
  const pen = new OffscreenCanvas(width, STRIP).getContext("2d", { willReadFrequently: true });
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: scale < 0.5 ? "high" : "low" });
  pen.drawImage(image, 1 - image.width, 1 - image.height);
  const isCutOff = isJpeg(file) && pen.getImageData(0, 0, 1, 1).data[3] < LEAST_ALPHA; // the rest of such a JPEG may be left clear
  const levels = roomFor(width, height);
  for (let top = 0, to = 0; top < height; top += STRIP) {
    pen.fillRect(0, 0, width, STRIP);
    pen.drawImage(image, 0, -top, width, height);
    const strip = pen.getImageData(0, 0, width, Math.min(STRIP, height - top)).data;
    for (let from = 0; from < strip.length; from += 4) {
      levels[to++] = strip[from];
      levels[to++] = strip[from + 1];
      levels[to++] = strip[from + 2];
    }
    free(strip);
  }
  image.close();
  return !isCutOff;
}
