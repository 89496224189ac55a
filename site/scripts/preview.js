// What the page shows until Python draws it. It arrives with the default three gates, which a link
// to anything else must hide: `data-linked` is then "" for an outline, or "drawn" for a preview.
function previewLinks(manifest) {
  const root = document.documentElement;
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  let english; // The first view as it arrived. Those in other languages are in templates.
  let wishes = navigator.languages;

  function chooseLanguage(link) {
    wishes = [link.get("lang") ?? "", ...wishes];
    const codes = wishes.map((wish) => wish.toLowerCase().split("-")[0]);
    root.lang = codes.find((code) => code === "en" || Object.hasOwn(manifest.languages, code)) ?? "en";
  }

  function showFirstView(link) {
    const app = document.getElementById("app");
    const isAsItArrived = !english && root.lang === "en";
    english ??= app.innerHTML;
    if (!isAsItArrived) app.innerHTML = document.getElementById(`app-${root.lang}`)?.innerHTML ?? english;
    const title = document.querySelector("#outline h1");
    title.textContent = link.get("title") ?? title.getAttribute(`data-lesson-${+link.get("lesson")}`) ?? title.textContent;
    document.querySelector("#outline p").textContent = link.get("note") ?? "";
    if (root.hasAttribute("data-linked")) document.querySelector("nav [aria-current]").removeAttribute("aria-current");
  }

  // Only a link that says no more than the build drew has one. Without it, the outline serves.
  async function fetchPreview(settings) {
    const link = Object.keys(manifest.previews).find((each) => new URLSearchParams(each).toString() === settings);
    if (!link) return null;
    const path = `${manifest.app}/previews/${root.lang}/${manifest.previews[link]}.json`;
    return fetch(path).then((response) => response.json()).catch(() => null);
  }

  function showPreview(preview) {
    root.dataset.linked = "drawn";
    for (const [query, boxes] of Object.entries(preview)) {
      if (!matchMedia(query).matches) continue;
      for (const [name, markup] of Object.entries(boxes)) morph(name, markup);
    }
    // Drawing leaves a file chooser alone, so it would never be woken.
    for (const control of document.querySelectorAll("#app :is(button, input, select, textarea):not(#reload, [type=file])")) {
      control.disabled = true;
    }
    const line = document.querySelector("#lines [aria-current]");
    if (line) document.getElementById("lines").scrollTop = line.offsetTop + line.offsetParent.offsetTop;
  }

  function keepingProgress(redraw) {
    const bar = () => document.querySelector("#loading progress");
    const { value } = bar();
    redraw();
    bar().value = value;
  }

  async function follow() {
    const { hash } = location;
    const link = new URLSearchParams(hash.slice(1).replaceAll("&amp;", "&"));
    const settings = new URLSearchParams([...link].filter(([name]) => name !== "lang")).toString();
    if (settings) root.dataset.linked = "";
    else delete root.dataset.linked;
    root.toggleAttribute("data-embedded", link.get("embed") === "1");
    root.dataset.theme = link.get("theme") ?? "";
    chooseLanguage(link);
    const coming = fetchPreview(settings);
    await parsed;
    keepingProgress(() => showFirstView(link));
    const preview = await coming;
    const isStillWanted = location.hash === hash && root.dataset.linked === ""; // Python may have drawn.
    if (preview && isStillWanted) keepingProgress(() => showPreview(preview));
  }

  follow();
  addEventListener("hashchange", () => root.dataset.state !== "ready" && follow());
}
