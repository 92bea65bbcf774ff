// Makes a large photo quick to send. Whatever the browser cannot decode goes as it is, and the server judges it.

const SMALL_BYTES = 1_500_000;
const PIXELS = { tableau: 6e6, table: 8e6 };
const QUALITY = 0.9;
// The first is just under what nginx takes by default. Below the second, a table could no longer be read.
const [PROXY_BYTES, FEWEST_BYTES] = [1_000_000, 400_000];
// Each is a share of the photo's sides, and a quality. Small symbols suffer more from the first.
const SMALLER = [[1, 0.8], [1, 0.65], [0.85, 0.65], [0.7, 0.65], [0.55, 0.65], [0.4, 0.65]];
// Safari's private mode may add noise to what a canvas gives back, so an opaque pixel need not read 255.
const LEAST_ALPHA = 200;

// Gives nothing where the file is cut off.
async function encoded(image, scale, quality) {
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  // Some browsers leave the rest of such a file clear, and a canvas that is too large stays so.
  const corners = [[0, 0], [width - 1, height - 1]];
  if (corners.some(([x, y]) => context.getImageData(x, y, 1, 1).data[3] < LEAST_ALPHA)) return;
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
}

async function withImage(file, use) {
  const image = await createImageBitmap(file).catch(() => {});
  const result = image && (await use(image).catch(() => {}));
  image?.close();
  return result;
}

export async function shrunk(file, subject) {
  const small = await withImage(file, async (image) => {
    const scale = Math.sqrt(PIXELS[subject] / (image.width * image.height));
    return file.size < SMALL_BYTES && scale > 0.6 ? file : encoded(image, Math.min(1, scale), QUALITY);
  });
  return small ?? file;
}

// Shrinks a photo that a proxy refused. Gives nothing if no smaller photo is worth sending.
export function smaller(bytes) {
  const limit = bytes.byteLength > PROXY_BYTES ? PROXY_BYTES : bytes.byteLength / 2;
  return withImage(new Blob([bytes]), async (image) => {
    for (const [scale, quality] of limit < FEWEST_BYTES ? [] : SMALLER) {
      const photo = await encoded(image, scale, quality);
      if (photo.size <= limit) return photo.arrayBuffer();
    }
  });
}
