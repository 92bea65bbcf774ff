// Starts Python and the runtimes that its seams call, from the files that were loaded.

import { networksOn } from "./networks.js";
import { jpegOn, upload } from "./pictures.js";

export async function startPython(files) {
  const addresses = [];
  const addressOf = (name, type, more = "") => addresses[addresses.push(URL.createObjectURL(new Blob([files.get(name), more], { type }))) - 1];
  const script = (name, more) => import(addressOf(name, "text/javascript", more));
  const runtime = async (name, wasm, settings, more) => (await script(name, more)).default({ wasmBinary: files.get(wasm), locateFile: String, ...settings });

  const [python, opencv, onnx, turbo] = await Promise.all([
    pyodide(script, addressOf),
    runtime("opencv_js.js"),
    runtime("ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm", { numThreads: 1 }),
    runtime("libjpegturbowasm.js", "libjpegturbowasm.wasm", {}, "\nexport default libjpegturbowasm;"),
  ]);
  addresses.forEach(URL.revokeObjectURL);
  for (const [path, content] of files) {
    if (!path.startsWith("/")) continue;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content, { canOwn: true });
  }
  python.registerJsModule("browser", { opencv, networks: networksOn(onnx), jpeg: jpegOn(turbo), upload });
  python.runPython("import sys; sys.path += ['/libraries', '/scorer']");
  return python;
}

async function pyodide(script, addressOf) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  // Pyodide would wait for ever where the browser cannot compile it.
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
    loadPyodide({
      createPyodideModule,
      indexURL: `${addressOf("pyodide.asm.wasm", "application/wasm")}#`, // the name that it appends comes after the #
      stdLibURL: addressOf("python_stdlib.zip"),
      lockFileURL: addressOf("pyodide-lock.json"),
    }).then(resolve, reject);
  });
}
