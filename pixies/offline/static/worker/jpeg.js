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

  function withDecoder(bytes, use) {
    return withCoder(turbo.JPEGDecoder, bytes, (decoder, { data }) => {
      decoder.getEncodedBuffer(data.length).set(data);
      return use(decoder);
    });
  }

  function size(bytes) {
    return withDecoder(bytes, (decoder) => {
      decoder.readHeader();
      const { width, height } = decoder.getFrameInfo();
      return [width, height];
    });
  }

  // Writes the levels to that address in Python's memory, and gives the number of channels.
  function decode(bytes, at, length) {
    return withDecoder(bytes, (decoder) => {
      decoder.decode();
      inPython(at, length).set(decoder.getDecodedBuffer());
      return decoder.getFrameInfo().componentCount;
    });
  }

  function encode(pixels, quality) {
    return withCoder(turbo.JPEGEncoder, pixels, (encoder, { data, shape: [height, width] }) => {
      encoder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false }).set(data);
      encoder.setQuality(quality);
      encoder.setProgressive(0);
      encoder.setSubSampling(HALVED_CHROMA);
      encoder.encode();
      return encoder.getEncodedBuffer().slice();
    });
  }

  return { size, decode, encode };
}
