// Calls OpenCV.js for Python. Only numbers and text pass between them: in WebKit each proxy leaves kilobytes behind.

export function opencvOn(cv, python) {
  // By number. They live until Python frees them.
  const mats = new Map();
  let count = 0;
  const add = (mat) => (mats.set(++count, mat), count);
  const inPython = (at, mat) => python._module.HEAPU8.subarray(at, at + mat.data.length);
  const argumentOf = (given) => (given.mat ? mats.get(given.mat) : given.kind ? new cv[given.kind](...given.values) : given);

  return {
    constant: (name) => cv[name],
    empty: () => add(new cv.Mat()),
    copyIn(at, rows, columns, type) {
      const mat = new cv.Mat(rows, columns, type);
      mat.data.set(inPython(at, mat));
      return add(mat);
    },
    shapeOf: (mat) => `${mats.get(mat).rows} ${mats.get(mat).cols} ${mats.get(mat).type()}`,
    copyOut: (mat, at) => inPython(at, mats.get(mat)).set(mats.get(mat).data),
    free: (mat) => void (mats.get(mat).delete(), mats.delete(mat)),
    call(name, given) {
      const returned = cv[name](...JSON.parse(given).map(argumentOf));
      return returned instanceof cv.Mat ? add(returned) : returned;
    },
  };
}
