// Does in Node what a phone would else do at every start. It runs in the build's folder.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the megabyte-long line that threw.
process.on("uncaughtException", ({ message }) => (console.error(message), process.exit(1)));

// Node takes a file that ends in .js for an older kind of module, unless this lies beside it.
writeFileSync("packages/package.json", '{"type": "module"}');
async function ofTheWorker(script) {
  copyFileSync(new URL(`../static/worker/${script}`, import.meta.url), `packages/${script}`);
  return import(pathToFileURL(`packages/${script}`));
}

// OpenCV.js has its WebAssembly inside its script, as text, where it would take three times the memory.
const OPENCV = "packages/opencv_js";
const { instantiate } = WebAssembly;
WebAssembly.instantiate = (binary, imports) => (writeFileSync(`${OPENCV}.wasm`, binary), instantiate(binary, imports));
const opencv = await (await import(pathToFileURL(`${OPENCV}.js`))).default();
WebAssembly.instantiate = instantiate;
const script = readFileSync(`${OPENCV}.js`, "utf8");
const [from, to] = ["function findWasmBinary", "function getBinarySync"].map((name) => script.indexOf(name));
writeFileSync(`${OPENCV}.js`, `${script.slice(0, from)}function findWasmBinary(){return Module.wasmBinary}${script.slice(to)}`);

// Only Pyodide's own Python can compile for it.
const { loadPyodide } = await import(pathToFileURL("packages/pyodide.mjs"));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const [{ opencvOn }, { bytesIn }] = await Promise.all(["opencv.js", "memory.js"].map(ofTheWorker));
python.registerJsModule("browser", { opencv: opencvOn(opencv, bytesIn(python)), jpeg: {}, networks: {} });
python.mountNodeFS("/build", ".");
python.runPython(`
import marshal, sys, zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

def compiled(source, name):
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))

for source in sorted([*Path("/build/libraries").rglob("*.py"), *Path("/build/scorer").rglob("*.py")]):
    source.with_suffix(".pyc").write_bytes(compiled(source.read_bytes(), str(source).removeprefix("/build")))
    source.unlink()

# Of the standard library, what the scorer imports is compiled. The rest is smaller as it is.
sys.path += ["/build/libraries", "/build/scorer"]
import pixies.offline.answers
used = {getattr(module, "__file__", None) for module in [*sys.modules.values()]}
(library,) = Path("/lib").glob("python*.zip")
with zipfile.ZipFile(library) as given, zipfile.ZipFile("/build/packages/python_stdlib.zip", "w") as made:
    for entry in given.infolist():
        name, content = entry.filename, given.read(entry)
        if f"{library}/{name}" in used:
            made.writestr(zipfile.ZipInfo(name + "c"), compiled(content, name), zipfile.ZIP_DEFLATED)
        else:
            made.writestr(entry, content)
`);
