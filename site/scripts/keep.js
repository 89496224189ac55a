// Once the page is ready, the site is fetched and kept. A frame fetches only what it needs.
async function keepForOffline(archives) {
  const root = document.documentElement;
  if (window.parent !== window || root.dataset.state !== "ready") return;
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => {});
  if (!registration) return;

  // The service worker answers only when it has all of this page's release. Then the footer says so.
  function askIfKept() {
    const { app, runtime } = JSON.parse(document.getElementById("manifest").textContent);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => root.setAttribute("data-kept", "");
    registration.active?.postMessage(`${app} ${runtime}`, [port2]);
  }

  navigator.serviceWorker.addEventListener("controllerchange", async () => {
    root.removeAttribute("data-kept");
    // Some archives are kept only when asked for, and a new service worker has not seen them asked for.
    await Promise.allSettled([...archives].map(fetchFile));
    askIfKept();
  });

  // A service worker that is about to be replaced is not asked.
  if (!registration.installing) await registration.update().catch(() => {});
  if (!registration.installing && !registration.waiting) askIfKept();
}
