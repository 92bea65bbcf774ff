// Calls OpenCV.js for Python. Only numbers and text pass between them: in WebKit each proxy leaves kilobytes behind.

// `inPython(at, size)` gives those bytes of Python's memory.
export function opencvOn(cv, inPython) {
  // By number. They live until Python frees them.
  const mats = new Map();
  let count = 0;
  const add = (mat) => (mats.set(++count, mat), count);
  const argumentOf = (given) => (given.mat ? mats.get(given.mat) : given.kind ? new cv[given.kind](...given.values) : given);

  return {
    constant: (name) => cv[name],
    empty: () => add(new cv.Mat()),
    copyIn(at, size, rows, columns, type) {
      const mat = new cv.Mat(rows, columns, type);
      mat.data.set(inPython(at, size));
      return add(mat);
    },
    shapeOf: (mat) => `${mats.get(mat).rows} ${mats.get(mat).cols} ${mats.get(mat).type()}`,
    copyOut: (mat, at, size) => inPython(at, size).set(mats.get(mat).data),
    free: (mat) => void (mats.get(mat).delete(), mats.delete(mat)),
    call(name, given) {
      const returned = cv[name](...JSON.parse(given).map(argumentOf));
      return returned instanceof cv.Mat ? add(returned) : returned;
    },
  };
}
