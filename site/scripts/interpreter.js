// What PyScript takes for Pyodide: Pyodide with our own Python in it, and with options that
// PyScript would not pass on.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as load } from "./pyodide.js";
export { version } from "./pyodide.js";

const manifest = JSON.parse(document.getElementById("manifest").textContent);

const PREPARE = `
import gc, sys, types
gc.disable()  # Importing leaves little garbage. app/main.py turns this on again.
sys.path_importer_cache.clear()  # Or Python would remember site-packages as empty.
# PyScript imports its Python library from source at every start, and the lab uses none of it.
sys.modules["pyscript"] = types.ModuleType("pyscript")
`;

// Our zip archives are not compressed, so each file is a header, then its name, then its content.
// Reading them here is much less work than it is for Python's zipfile.
function* filesIn(archive) {
  const [SIGNATURE, HEADER_SIZE] = [0x04034b50, 30];
  const numbers = new DataView(archive);
  let start = 0;
  while (numbers.getUint32(start, true) === SIGNATURE) {
    const name = new Uint8Array(archive, start + HEADER_SIZE, numbers.getUint16(start + 26, true));
    const content = new Uint8Array(archive, name.byteOffset + name.length, numbers.getUint32(start + 22, true));
    yield [new TextDecoder().decode(name), content];
    start = content.byteOffset + content.length;
  }
}

// It starts at once, while PyScript is still loading. By itself, Pyodide would ask for a module
// named .mjs, for which many servers have no type.
const indexURL = new URL(".", import.meta.url).href;
const loading = load({ indexURL, createPyodideModule, lockFileContents: manifest.lock, packageBaseUrl: indexURL });

export async function loadPyodide() {
  const [python, ...archives] = await Promise.all([loading, ...window.firstArchives]);
  const folder = python.pyimport("site").getsitepackages()[0];
  window.unpackArchive = (archive) => {
    for (const [name, content] of filesIn(archive)) {
      const path = `${folder}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, content, { canOwn: true });
    }
  };
  archives.forEach(window.unpackArchive);
  python.runPython(PREPARE, { globals: python.toPy({}) });
  return python;
}
