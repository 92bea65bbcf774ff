// Makes a large photo quick to send. Whatever the browser cannot decode goes as it is, and the server judges it.

const SMALL_BYTES = 1_500_000;
const PIXELS = { tableau: 6e6, table: 8e6 };
const QUALITY = 0.9;

export async function shrunk(file, subject) {
  try {
    const image = await createImageBitmap(file);
    const scale = Math.sqrt(PIXELS[subject] / (image.width * image.height));
    const [width, height] = [image.width, image.height].map((side) => Math.round(side * Math.min(1, scale)));
    if (file.size < SMALL_BYTES && scale > 0.6) return image.close(), file;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    image.close();
    // Some browsers leave the rest of a cut-off file clear, and a canvas that is too large stays so.
    const corners = [[0, 0], [width - 1, height - 1]];
    if (corners.some(([x, y]) => context.getImageData(x, y, 1, 1).data[3] < 255)) return file;
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY))) ?? file;
  } catch {
    return file;
  }
}
