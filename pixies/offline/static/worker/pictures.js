// Decodes and encodes pictures for Python.

const STRIP = 128;
// Safari's private mode may add noise to what a canvas gives back, so an opaque pixel need not read 255.
const LEAST_ALPHA = 200;
const HALVED_CHROMA = 2;

function withBuffer(array, use) {
  const buffer = array.getBuffer();
  try {
    return use(buffer);
  } finally {
    buffer.release();
  }
}

const penFor = (width, height) => new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

// Some browsers leave the rest of a JPEG that is cut off clear.
function isCutOff(file, image) {
  const pen = penFor(1, 1);
  pen.drawImage(image, 1 - image.width, 1 - image.height);
  return file[0] === 0xff && pen.getImageData(0, 0, 1, 1).data[3] < LEAST_ALPHA;
}

let file, image;

// The browser turns a photo upright and makes it sRGB. It does so asynchronously, so before Python is called.
export async function decodeUpload(bytes) {
  image?.close();
  [file, image] = [bytes, bytes?.length ? await createImageBitmap(new Blob([bytes])).catch(() => {}) : undefined];
  if (image && isCutOff(file, image)) image = undefined;
}

export const upload = {
  holds: (bytes) => withBuffer(bytes, ({ data }) => data.length === file?.length && data.every((byte, at) => byte === file[at])),
  size: () => image && [image.width, image.height],
  // In strips, which saves two copies of the whole photo.
  drawInto: (pixels) =>
    withBuffer(pixels, ({ data, shape: [height, width] }) => {
      const pen = Object.assign(penFor(width, STRIP), { fillStyle: "white" });
      for (let top = 0, to = 0; top < height; top += STRIP) {
        pen.fillRect(0, 0, width, STRIP);
        pen.drawImage(image, 0, -top, width, height);
        const strip = pen.getImageData(0, 0, width, Math.min(STRIP, height - top)).data;
        for (let from = 0; from < strip.length; from += 4) {
          data[to++] = strip[from];
          data[to++] = strip[from + 1];
          data[to++] = strip[from + 2];
        }
      }
    }),
};

export function jpegOn(turbo) {
  function withCoder(Coder, array, use) {
    const coder = new Coder();
    try {
      return withBuffer(array, (buffer) => use(coder, buffer));
    } catch {
      return undefined; // it throws bare numbers
    } finally {
      coder.delete();
    }
  }
  const read = (bytes, use) => withCoder(turbo.JPEGDecoder, bytes, (coder, { data }) => (coder.getEncodedBuffer(data.length).set(data), use(coder)));
  return {
    size: (bytes) => read(bytes, (coder) => (coder.readHeader(), [coder.getFrameInfo().width, coder.getFrameInfo().height])),
    decode: (bytes) => read(bytes, (coder) => (coder.decode(), coder.getDecodedBuffer().slice())),
    encode: (pixels, quality) =>
      withCoder(turbo.JPEGEncoder, pixels, (coder, { data, shape: [height, width] }) => {
        coder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false }).set(data);
        [coder.setQuality(quality), coder.setProgressive(0), coder.setSubSampling(HALVED_CHROMA), coder.encode()];
        return coder.getEncodedBuffer().slice();
      }),
  };
}
