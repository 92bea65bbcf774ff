// Runs the networks. ONNX Runtime Web's own `run` is asynchronous, and Python cannot wait for that.
// So this calls the functions beneath it, which return at once. They are those of the pinned version.

const [ALL_OPTIMIZATIONS, ERRORS_ONLY, FLOAT, ON_THE_CPU] = [99, 3, 1, 1];
const WORD = 4;

export function networksOn(ort) {
  const checked = (handle) => {
    if (!handle) throw new Error("ONNX Runtime failed.");
    return handle;
  };
  const words = (at, count) => [...ort.HEAPU32.subarray(at / WORD, at / WORD + count)];

  function copied(bytes) {
    const at = checked(ort._malloc(bytes.byteLength));
    ort.HEAPU8.set(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), at);
    return at;
  }

  // Lends `use` an address with these words, and gives what they are afterwards.
  function withWords(given, use) {
    const at = copied(Uint32Array.from(given));
    use(at);
    const result = words(at, given.length);
    ort._free(at);
    return result;
  }

  function open(model) {
    const buffer = model.getBuffer();
    const options = checked(ort._OrtCreateSessionOptions(ALL_OPTIMIZATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0));
    const at = copied(buffer.data);
    const handle = checked(ort._OrtCreateSession(at, buffer.data.length, options));
    ort._free(at);
    ort._OrtReleaseSessionOptions(options);
    buffer.release();
    const [input, output] = [0, 1].map((index) => withWords([0, 0], (name) => ort._OrtGetInputOutputMetadata(handle, index, name, name + WORD))[0]);
    return { handle, input, output };
  }

  // Gives the output's values, and its shape.
  function run({ handle, input, output }, levels) {
    const buffer = levels.getBuffer();
    const { data, shape } = buffer;
    const at = copied(data);
    let tensor;
    withWords(shape, (sides) => (tensor = checked(ort._OrtCreateTensor(FLOAT, at, data.byteLength, sides, shape.length, ON_THE_CPU))));
    const [, , , result] = withWords([input, tensor, output, 0], (to) => ort._OrtRun(handle, to, to + WORD, 1, to + 2 * WORD, 1, to + 3 * WORD, 0));
    const [, values, sides, count] = withWords([0, 0, 0, 0], (to) => ort._OrtGetTensorData(checked(result), to, to + WORD, to + 2 * WORD, to + 3 * WORD));
    const resultShape = words(sides, count);
    const outputs = ort.HEAPU8.slice(values, values + WORD * resultShape.reduce((product, side) => product * side));
    ort._OrtFree(sides);
    ort._OrtReleaseTensor(result);
    ort._OrtReleaseTensor(tensor);
    ort._free(at);
    buffer.release();
    return [outputs, resultShape];
  }

  ort._OrtInit(1, ERRORS_ONLY);
  return { open, run };
}
