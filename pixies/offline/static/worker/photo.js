// Has the browser decode a player's photo, turn it upright and make it sRGB.

import { free } from "./memory.js";

// A photo is reduced to as many pixels as the page would send to a server.
const MOST_PIXELS = 8e6;
const STRIP = 128;
// Safari's private mode may add noise to what a canvas gives back, so an opaque pixel need not read 255.
const LEAST_ALPHA = 200;
const [END_MARKER, PROGRESSIVE_MARKER] = [Uint8Array.of(0xff, 0xd9), 0xc2];
// What a JPEG decoder shows where the data has ended early.
const NO_DATA = 128;

const penFor = (width, height) => new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
const imageOf = (...parts) => createImageBitmap(new Blob(parts)).catch(() => {});

// However the photo is turned, one of these two corners is in the last row of its file.
function corners(image) {
  const pen = penFor(2, 1);
  pen.drawImage(image, 0, 0, 1, 1, 0, 0, 1, 1);
  pen.drawImage(image, image.width - 1, image.height - 1, 1, 1, 1, 0, 1, 1);
  return [0, 1].map((x) => pen.getImageData(x, 0, 1, 1).data);
}
const isClear = (pixel) => pixel[3] < LEAST_ALPHA;
const hasNoData = (pixel) => isClear(pixel) || pixel.slice(0, 3).every((level) => level === NO_DATA);

// Gives nothing for a JPEG that is cut off. A browser refuses that, or leaves its rest clear.
async function wholeImage(file) {
  const image = await imageOf(file);
  if (file[0] !== 0xff) return image;
  if (image && !corners(image).some(isClear)) return image;
  // Some cameras leave only the end marker out. A progressive file that is cut off would pass for one of those.
  const isProgressive = file.some((byte, at) => byte === 0xff && file[at + 1] === PROGRESSIVE_MARKER);
  const ended = !isProgressive && (await imageOf(file, END_MARKER));
  if (ended && !corners(ended).some(hasNoData)) return ended;
}

// `roomFor(width, height)` gives the array for its RGB levels. Says whether the file is a whole photo.
export async function decode(file, roomFor) {
  const image = await wholeImage(file);
  if (!image) return false;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  // Drawing in strips saves two copies of the whole photo.
  const pen = Object.assign(penFor(width, STRIP), { fillStyle: "white", imageSmoothingQuality: scale < 0.5 ? "high" : "low" });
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
  return true;
}
