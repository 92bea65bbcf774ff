// Decodes and encodes stored pictures for Python, which cannot wait for the browser's own codecs.

const HALVED_CHROMA = 2;

export function jpegOn(turbo, inPython) {
  // Gives nothing for a picture that the codec refuses.
  function withCoder(Coder, array, use) {
    const [coder, buffer] = [new Coder(), array.getBuffer()];
    try {
      return use(coder, buffer);
    } catch {
      return undefined;
    } finally {
      coder.delete();
      buffer.release();
    }
  }
  const read = (bytes, use) => withCoder(turbo.JPEGDecoder, bytes, (coder, { data }) => (coder.getEncodedBuffer(data.length).set(data), use(coder)));
  return {
    size: (bytes) => read(bytes, (coder) => (coder.readHeader(), [coder.getFrameInfo().width, coder.getFrameInfo().height])),
    // Writes the levels to that address in Python's memory, and gives the number of channels.
    decode: (bytes, at, size) =>
      read(bytes, (coder) => (coder.decode(), inPython(at, size).set(coder.getDecodedBuffer()), coder.getFrameInfo().componentCount)),
    encode: (pixels, quality) =>
      withCoder(turbo.JPEGEncoder, pixels, (coder, { data, shape: [height, width] }) => {
        coder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false }).set(data);
        [coder.setQuality(quality), coder.setProgressive(0), coder.setSubSampling(HALVED_CHROMA), coder.encode()];
        return coder.getEncodedBuffer().slice();
      }),
  };
}
