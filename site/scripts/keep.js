// Once the page is ready, the site is fetched and kept. A frame fetches only what it needs.
function keepForOffline(archives) {
  if (window.parent !== window || document.documentElement.dataset.state !== "ready") return;
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  // Some archives are kept only when asked for, and a new service worker has not seen them asked for.
  navigator.serviceWorker?.addEventListener("controllerchange", () => Promise.allSettled([...archives].map(fetchFile)));
}
