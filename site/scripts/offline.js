// The service worker. It keeps one whole release of the site, so that it works with no network.
// The build fills in the release's name, its files, and the hash of each that is named by its content.
const RELEASE = "$release";
const FOLDERS = $folders;
const FILES = $files;
const HASHES = $hashes;
const ON_DEMAND = $on_demand; // Only a student's own code needs these, so they are not fetched ahead.

const SCOPE = self.registration.scope;
const PREFIX = `perceptron-lab $${SCOPE} `; // Other sites may share this origin, and its caches.
const WAIT_SECONDS = 3;
const isHashed = (path) => /^(runtime|app)\//.test(path); // Such a name never changes its content.
const isThisRelease = (text) => FOLDERS.every((folder) => text.includes(folder));
const isAnyRelease = (text) => /\bapp\/[0-9a-f]+\/style\.css/.test(text);
const ours = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function kept(path, names) {
  for (const cacheName of names) {
    const response = await caches.match(SCOPE + path, { cacheName });
    if (response) return response;
  }
}

async function pathsIn(cacheName) {
  const requests = await (await caches.open(cacheName)).keys();
  return requests.map((request) => request.url.slice(SCOPE.length));
}

// A host may add to a page, so pages have no hash. The index must still be this release's.
async function fetched(path) {
  const response = await fetch(SCOPE + path, isHashed(path) ? { integrity: HASHES[path] } : { cache: "reload" });
  if (!response.ok) throw new Error(`$${path} could not be fetched.`);
  if (path === "index.html" && !isThisRelease(await response.clone().text())) throw new Error("The index is another release's.");
  return response;
}

// A browser will not open a page from a response that was redirected, but it will from a copy.
async function keep(path, response) {
  const copy = new Response(await response.blob(), { headers: response.headers });
  await (await caches.open(PREFIX + RELEASE)).put(SCOPE + path, copy);
}

// Keeps whatever is missing. An archive that an earlier release was asked for is wanted in this one too.
async function keepRelease(earlier = []) {
  const present = await pathsIn(PREFIX + RELEASE);
  const fileName = (path) => path.split("/").pop();
  const usedBefore = (await Promise.all(earlier.map(pathsIn))).flat().map(fileName);
  const wanted = FILES.filter((path) => !ON_DEMAND.includes(path) || usedBefore.includes(fileName(path)));
  const bring = async (path) => {
    const old = isHashed(path) && (await kept(path, earlier));
    await keep(path, old || (await fetched(path)));
  };
  await Promise.all(wanted.filter((path) => !present.includes(path)).map(bring));
}

async function install() {
  await keepRelease(await ours());
  await self.skipWaiting();
}

// The release before stays too, for a page that has been left open.
async function activate() {
  const older = (await ours()).filter((name) => name !== PREFIX + RELEASE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

// A page names its folders, and is answered only if they are wholly kept. They are looked for each
// time, because another site on this origin may have cleared the caches.
async function confirmKept({ data: folders, ports: [port] }) {
  if (!isThisRelease(folders)) return;
  await self.clients.claim(); // After a forced reload, a page has no service worker.
  await keepRelease();
  port.postMessage("kept");
}

// If another program has taken over this address, nothing of ours may go on answering for it.
async function leaveIfReplaced(index) {
  if (!index.ok || index.redirected || isAnyRelease(await index.clone().text())) return;
  await Promise.all((await ours()).map((name) => caches.delete(name)));
  await self.registration.unregister();
}

async function asset(request, path) {
  const old = await kept(path, await ours());
  if (old) return old;
  if (!ON_DEMAND.includes(path)) return fetch(request);
  const response = await fetched(path);
  await keep(path, response.clone()).catch(() => {}); // With no room to keep it, it is still of use.
  return response;
}

// A page is asked for anew, so that a release arrives at once; it names only its own files.
async function page(event, path) {
  const fresh = fetch(event.request.url, { cache: "no-cache", redirect: event.request.redirect });
  if (path === "index.html") event.waitUntil(fresh.then(leaveIfReplaced, () => {}));
  const spare = await kept(path, [PREFIX + RELEASE]);
  if (!spare) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, WAIT_SECONDS * 1000, spare));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : spare), () => spare), late]);
}

// Hosts serve docs/index.html as docs/, and some serve docs/data.html as docs/data.
function pathOf(address) {
  const path = address.slice(SCOPE.length).split(/[?#]/)[0];
  return [path + "index.html", path + ".html"].find((each) => FILES.includes(each)) ?? path;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(confirmKept(event)));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const path = pathOf(url);
  if (isHashed(path)) event.respondWith(asset(event.request, path));
  else if (FILES.includes(path)) event.respondWith(page(event, path));
});
