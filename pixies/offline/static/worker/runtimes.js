// Starts Python and the runtimes that its seams call, from the files that were loaded.

import { jpegOn } from "./jpeg.js";
import { bytesIn, free } from "./memory.js";
import { networksOn } from "./networks.js";
import { opencvOn } from "./opencv.js";

// Chromium cannot free memory that one of its own functions has seen, so those get copies.
const textOf = (bytes) => new TextDecoder().decode(bytes.slice());
const addressOf = (parts, type) => URL.createObjectURL(new Blob(parts.map((part) => part.slice()), { type }));

async function script(...parts) {
  const address = addressOf(parts, "text/javascript");
  return import(address).finally(() => URL.revokeObjectURL(address));
}

async function runtime(code, wasmBinary, settings) {
  return (await script(...code)).default({ wasmBinary, locateFile: String, ...settings });
}

async function pyodide(files) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => script(files.get(name))));
  const stdLibURL = addressOf([files.get("python_stdlib.zip")]);
  return new Promise((resolve, reject) => {
    // Pyodide takes its WebAssembly only from an address, and would wait for ever if that did not compile.
    WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(files.get("pyodide.asm.wasm"), imports).catch(reject);
    const lockFileContents = JSON.parse(textOf(files.get("pyodide-lock.json")));
    loadPyodide({ createPyodideModule, indexURL: `${addressOf([])}#`, stdLibURL, lockFileContents }).then(resolve, reject);
  }).finally(() => URL.revokeObjectURL(stdLibURL));
}

export async function startPython(files) {
  const file = (name) => files.get(name);
  const [python, opencv, onnx, turbo] = await Promise.all([
    pyodide(files),
    runtime([file("opencv_js.js")], file("opencv_js.wasm")),
    runtime([file("ort-wasm-simd-threaded.mjs")], file("ort-wasm-simd-threaded.wasm"), { numThreads: 1 }),
    runtime([file("libjpegturbowasm.js"), "\nexport default libjpegturbowasm;"], file("libjpegturbowasm.wasm")),
  ]);
  for (const [path, content] of files) {
    if (path.startsWith("/")) {
      python.FS.mkdirTree(path.replace(/[^/]*$/, ""));
      python.FS.writeFile(path, content, { canOwn: true });
    } else {
      free(content); // a runtime would hold on to its file
    }
  }
  python.registerJsModule("browser", { opencv: opencvOn(opencv, bytesIn(python)), networks: networksOn(onnx), jpeg: jpegOn(turbo, bytesIn(python)) });
  python.runPython("import sys; sys.path += ['/libraries', '/scorer']");
  return python;
}
