// Starts Python, and reports its progress or failure. Everything else is in app/.
(() => {
  const STALL_SECONDS = 20;
  const root = document.documentElement;
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  const address = (path) => new URL(path, location.href).href;

  previewLinks(manifest);

  // Given this, Pyodide runs Python on stacks of its own, where Chromium's allocation sampler can
  // crash the tab. The lab has no use for them.
  delete window.WebAssembly?.Suspending;

  // Archives are gzipped as a whole, which packs them better than a zip does by itself.
  const realFetch = window.fetch.bind(window);
  const unpacked = (response) => new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  // WebAssembly must come with its own type. A browser keeps compiled code only for the original response.
  const WASM = "application/wasm";
  const asWasm = (response) =>
    response.headers.get("Content-Type") === WASM ? response : new Response(response.body, { headers: { "Content-Type": WASM } });
  async function download(path) {
    const response = await realFetch(address(path.replace(/\.zip$/, ".bin")));
    if (!response.ok) throw new Error(response.statusText);
    return response;
  }
  const archives = new Set();
  window.fetchArchive = (path) => {
    archives.add(path);
    return download(path).then(unpacked);
  };
  window.fetchFile = async (path) => (await download(path)).arrayBuffer();
  // A browser may never try a failed import again, so none is begun until all the files have come.
  window.importEditor = async () => {
    const script = `${manifest.app}/code.js`;
    await Promise.all([script, ...manifest.editorFiles].map(fetchFile));
    return import(address(script));
  };
  window.isOutdated = () =>
    realFetch(address("."), { cache: "no-cache" })
      .then(async (page) => page.ok && !(await page.text()).includes(manifest.app))
      .catch(() => false);

  // What would stop Python here, whatever the connection.
  function obstacle() {
    if (location.protocol === "file:") return "file";
    const isNewEnough = window.WebAssembly?.Exception && window.DecompressionStream && [].toSorted && CSS.supports("selector(:has(a))");
    return isNewEnough ? "" : "old";
  }

  function fail() {
    if (root.dataset.state === "loading") root.dataset.state = "failed";
  }

  let watchdog;
  function stillAlive() {
    clearTimeout(watchdog);
    watchdog = setTimeout(fail, STALL_SECONDS * 1000);
  }

  // Fetches the large files all at once, counting their bytes, and hands them over when asked.
  function fetchEarly() {
    const sizes = { ...manifest.sizes, ...manifest.languages[root.lang] };
    const total = Object.values(sizes).reduce((a, b) => a + b);
    const early = new Map();
    let received = 0;

    async function count(response, size) {
      const reader = response.clone().body.getReader();
      for (let part; !(part = await reader.read()).done; stillAlive()) {
        size -= part.value.length;
        received += part.value.length;
        document.querySelector("#loading progress")?.setAttribute("value", (0.9 * received) / total);
      }
      if (size !== 0) throw new Error("The download is not the file that was built.");
    }

    for (const [path, size] of Object.entries(sizes)) {
      const request = download(path);
      request.then((response) => count(response, size)).catch(fail);
      early.set(address(path), request.then(path.endsWith(".zip") ? unpacked : asWasm));
    }
    const own = Object.keys(sizes).filter((path) => path.startsWith(manifest.app));
    window.firstArchives = own.map(async (path) => (await early.get(address(path))).arrayBuffer());
    Promise.all(firstArchives).catch(fail);
    window.fetch = (resource, options) => {
      const url = address(resource.url ?? resource);
      const request = early.get(url) ?? realFetch(resource, options);
      early.delete(url);
      return request;
    };
    for (const href of manifest.modules) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href, onerror: fail }));
    }
  }

  // PyScript always opens IndexedDB, which a sandbox or blocked storage refuses.
  async function provideDatabase() {
    try {
      await new Promise((onsuccess, onerror) => {
        Object.assign(indexedDB.deleteDatabase("perceptron-lab-probe"), { onsuccess, onerror });
      });
    } catch {
      await import(address(`${manifest.runtime}/fake-indexeddb/auto/index.js`));
    }
  }

  function onScreen() {
    return new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        if (entries.some((entry) => entry.isIntersecting)) resolve(observer.disconnect());
      });
      observer.observe(root);
    });
  }

  async function boot() {
    addEventListener("click", ({ target }) => target.id === "reload" && location.reload());
    if (obstacle()) return (root.dataset.state = obstacle());
    if (window.parent !== window) await onScreen();
    stillAlive();
    fetchEarly();
    import(address(manifest.config.interpreter)).catch(fail);
    await provideDatabase();
    const script = Object.assign(document.createElement("script"), { type: "py" });
    script.setAttribute("config", JSON.stringify(manifest.config));
    script.textContent = "from app.main import start\nawait start()";
    // PyScript would load its plugins for MicroPython too, unless that is told the same.
    const other = document.createElement("mpy-config");
    other.textContent = JSON.stringify({ plugins: manifest.config.plugins });
    document.head.append(script, other);
    addEventListener("py:progress", stillAlive);
    addEventListener("py:done", fail); // If all went well, Python has said "ready" by then.
    addEventListener("py:done", () => keepForOffline(archives));
    addEventListener("unhandledrejection", fail);
    await import(address(`${manifest.runtime}/pyscript/core.js`));
  }

  addEventListener("DOMContentLoaded", () => boot().catch(fail));
})();
