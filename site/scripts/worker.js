// Starts a Python of its own from the files that it is handed, and runs one request in it.
// It says "ready", "started", any number of "interim" replies and a "final" one; or "failed".
const BASE = "https://files.invalid/"; // Pyodide asks for its files by address.

// Python looks for a package's modules in one place, so the standard library's archives are joined.
const JOIN_STANDARD_LIBRARY = `
import importlib, io, sys, zipfile
with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")), "a") as whole:
    for content in archives:
        part = zipfile.ZipFile(io.BytesIO(content.to_bytes()))
        for name in part.namelist():
            whole.writestr(name, part.read(name))
importlib.invalidate_caches()
`;

async function startPython(files) {
  const script = (name) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  self.fetch = async (resource) => {
    const name = String(resource.url ?? resource).replace(BASE, "");
    if (!files[name]) throw new TypeError(`${name} is not one of the worker's files.`);
    return new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map(script));
  const nothing = () => null;
  const python = await new Promise((resolve, reject) => {
    // If its WebAssembly cannot start, Pyodide waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
    loadPyodide({ indexURL: BASE, createPyodideModule, jsglobals: {}, stdin: nothing, stdout: nothing, stderr: nothing }).then(resolve, reject);
  });
  const globals = python.toPy({ archives: [files["more_stdlib.zip"], files["worker_stdlib.zip"]] }, { depth: 2 });
  python.runPython(JOIN_STANDARD_LIBRARY, { globals });
  return python;
}

function install(python, archive) {
  python.unpackArchive(archive, "zip", { extractDir: python.pyimport("site").getsitepackages()[0] });
  python.pyimport("importlib").invalidate_caches();
}

async function serve(files, port, say) {
  const python = await startPython(files);
  install(python, files["worker.zip"]);
  const { answer } = python.pyimport("perceptron.marking.programs.running.runner");
  say("ready");

  const { request, libraries } = (await new Promise((resolve) => (port.onmessage = resolve))).data;
  for (const archive of Object.values(libraries)) install(python, archive);
  if (libraries["numpy.zip"]) python.pyimport("numpy"); // Before their time begins.
  for (const name of ["XMLHttpRequest", "WebSocket", "EventSource", "Worker"]) delete self[name];
  say("started");
  try {
    say("final", answer(request, (text) => say("interim", text)));
  } catch {
    say("final", ""); // Their code has brought Python down.
  }
}

onmessage = ({ data: files, ports: [port] }) => {
  const say = (kind, text = "") => port.postMessage({ kind, text: String(text) });
  serve(files, port, say).catch((error) => {
    console.error(String(error));
    say("failed", error);
  });
};
