// The code editor, and the worker that runs what is typed in it. Fetched when the Code tab opens.
const manifest = JSON.parse(document.getElementById("manifest").textContent);
const address = (path) => new URL(path, location.href).href;
// PyScript's build of CodeMirror has shortened the names of indentUnit and Decoration.
const [{ EditorView, basicSetup }, { python }, { indentWithTab }, { i: indentUnit }, { a: Decoration }] = await Promise.all(
  manifest.editor.map((path) => import(address(path))),
);

export function editor(doc, label, typed, run, dropped) {
  let tabLeaves = false;
  const keydown = (event, view) => {
    const leaves = tabLeaves;
    tabLeaves = event.key === "Escape" || (leaves && event.key === "Shift");
    if (event.key === "Tab" && !leaves) return (event.shiftKey ? indentWithTab.shift : indentWithTab.run)(view);
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return false;
    run();
    return true;
  };
  let pointed = {}; // A line, and the text that it is a line of. An edit makes another text.
  const mark = Decoration.line({ class: "pointed" });
  const marks = ({ state }) => Decoration.set(state.doc === pointed.doc ? mark.range(pointed.from) : []);
  const view = new EditorView({
    doc,
    extensions: [
      EditorView.domEventHandlers({ keydown }),
      basicSetup,
      python(),
      indentUnit.of("    "),
      EditorView.decorations.of(marks),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: 0 }),
      EditorView.updateListener.of((update) => update.docChanged && typed(update.state.doc.toString())),
    ],
  });

  // A file is caught on its way in, before CodeMirror can insert it or the page take it for data.
  function drag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer.files.length) dropped(event.dataTransfer.files[0]);
  }
  for (const kind of ["dragover", "drop"]) view.dom.addEventListener(kind, drag, { capture: true });

  // CodeMirror's own scrollIntoView would move the page too.
  function scrollInside({ top, bottom }) {
    // A caret that the browser has left behind would drift as lines are redrawn. CodeMirror has its own.
    const isLeftBehind = document.activeElement !== view.contentDOM && view.dom.contains(getSelection().anchorNode);
    if (isLeftBehind) getSelection().removeAllRanges();
    const box = view.scrollDOM;
    const isInView = top >= box.scrollTop && bottom + view.documentPadding.top <= box.scrollTop + box.clientHeight;
    box.scrollTo(0, isInView ? box.scrollTop : (top + bottom - box.clientHeight) / 2);
  }

  // Marks a line, counted from 1. A line that is not there, such as 0, takes the mark away.
  function point(line) {
    const { doc } = view.state;
    const isThere = line >= 1 && line <= doc.lines;
    const { from } = (pointed = isThere ? { doc, from: doc.line(line).from } : {});
    view.dispatch({});
    if (isThere) view.requestMeasure({ read: () => view.lineBlockAt(from), write: scrollInside });
  }

  // Takes the user to a line, or to the nearest that there is.
  function show(line) {
    const { doc } = view.state;
    const { from } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    view.focus();
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  return {
    point,
    show,
    element: view.dom,
    text: () => view.state.doc.toString(),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}

// A worker from a data: address has an origin of its own, so it cannot reach the page's storage.
// It is handed its files, and is never used for a second run. It answers through a port of its own,
// so nothing that the student's code posts is taken for a reply.
const RUNTIME = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "more_stdlib.zip", "worker_stdlib.zip"];
const NUMPY = ["numpy.zip", "worker_numpy.zip"];
const LONGEST_REPLY = 3e7;

// The contents of some files in a folder, by name.
async function download(folder, names) {
  const content = async (path) => (path.endsWith(".zip") ? (await fetchArchive(path)).arrayBuffer() : fetchFile(path));
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await content(`${folder}/${name}`)])));
}

async function startWorker() {
  const [app, runtime] = await Promise.all([download(manifest.app, ["worker.js", "worker.zip"]), download(manifest.runtime, RUNTIME)]);
  const source = encodeURIComponent(new TextDecoder().decode(app["worker.js"]));
  const worker = new Worker(`data:text/javascript,${source}`, { type: "module" });
  const { port1: port, port2 } = new MessageChannel();
  const files = { ...app, ...runtime };
  worker.postMessage(files, [port2, ...Object.values(files)]);
  const isReady = await new Promise((resolve) => {
    worker.onerror = () => resolve(false);
    port.onmessage = ({ data }) => resolve(data.kind === "ready");
  });
  if (isReady) return { worker, port };
  worker.terminate();
  throw new Error("The worker could not start.");
}

let spare; // The promise of a worker for the next run. One that fails is forgotten.

function keepSpare(promise = startWorker()) {
  spare = promise;
  promise.catch(() => spare === promise && (spare = undefined));
}

// A worker that was taken and not used is the next spare, unless there is one by now.
function giveBack(promise) {
  if (spare) promise.then(({ worker }) => worker.terminate(), () => {});
  else keepSpare(promise);
}

// One run. Several may go on at once, each in a worker of its own.
export function runner() {
  let [isOver, interim, own, settle] = [false, ""];

  // Ends the run, which resolves with "" if it was still going. Returns its last interim reply.
  function stop() {
    isOver = true;
    own?.terminate();
    settle?.("");
    return interim;
  }

  // Resolves with the final reply, or "" if the worker dies. Rejects if the code could not be started.
  function run(request, started) {
    const taken = spare ?? startWorker();
    spare = undefined;
    const libraries = download(manifest.runtime, /numpy|pylab/.test(request) ? NUMPY : []);
    return new Promise((resolve, reject) => {
      settle = resolve;
      const begin = ([{ worker, port }, libraries]) => {
        if (isOver) {
          giveBack(taken);
          return resolve("");
        }
        own = worker;
        port.onmessage = ({ data: { kind, text } }) => {
          if (isOver) return;
          if (kind === "started") return started();
          if (kind === "interim") return (interim = text.slice(0, LONGEST_REPLY));
          if (kind === "final") resolve(text.slice(0, LONGEST_REPLY));
          else reject(new Error(text));
          stop();
          if (!spare) keepSpare();
        };
        port.postMessage({ request, libraries }, Object.values(libraries));
      };
      Promise.all([taken, libraries]).then(begin, (error) => {
        giveBack(taken);
        reject(error);
      });
    });
  }
  return { run, stop };
}

keepSpare();
