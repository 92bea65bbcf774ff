// Calls OpenCV.js for Python. Only numbers and text pass between them: in WebKit each proxy leaves kilobytes behind.

// `inPython(at, size)` gives those bytes of Python's memory.
export function opencvOn(cv, inPython) {
  // Python knows each Mat by a number, and frees it when it is done.
  const mats = new Map();
  let count = 0;

  function add(mat) {
    mats.set(++count, mat);
    return count;
  }

  function argumentOf(given) {
    if (given.mat) return mats.get(given.mat);
    return given.kind ? new cv[given.kind](...given.values) : given;
  }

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
    free(mat) {
      mats.get(mat).delete();
      mats.delete(mat);
    },
    call(name, given) {
      const returned = cv[name](...JSON.parse(given).map(argumentOf));
      return returned instanceof cv.Mat ? add(returned) : returned;
    },
  };
}
