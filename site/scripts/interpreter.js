// What PyScript takes for Pyodide. It is Pyodide, with options that PyScript would not pass on.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as load } from "./pyodide.js";
export { version } from "./pyodide.js";

const manifest = JSON.parse(document.getElementById("manifest").textContent);

export function loadPyodide(options) {
  // By itself, Pyodide would ask for a module named .mjs, for which many servers have no type.
  return load({ ...options, createPyodideModule, lockFileContents: manifest.lock, packageBaseUrl: options.indexURL });
}
