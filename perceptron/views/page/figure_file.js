// Turns a figure file's pages. Each is a template with something for each box.
const pages = [...document.querySelectorAll("template")];
const [scrub, play] = ["scrub", "play"].map((id) => document.getElementById(id));
const wait = 1000 * document.currentScript.dataset.seconds;
let timer;
function show(index) {
  scrub.value = index;
  const page = pages[scrub.value];
  for (const part of page.content.children) document.getElementById(part.dataset.part).innerHTML = part.innerHTML;
  scrub.setAttribute("aria-valuetext", document.getElementById("position").textContent);
  for (const line of document.querySelectorAll("tr[data-step]")) {
    const isCurrent = line.dataset.step === page.dataset.step;
    line.setAttribute("aria-current", isCurrent && "step");
    const box = line.closest(".scroll");
    if (isCurrent) box.scrollTop = line.offsetTop - box.clientHeight / 2;
  }
  if (scrub.value === scrub.max) pause();
}
function pause() {
  timer = clearInterval(timer);
  play.textContent = play.dataset.play;
}
function move(by) {
  pause();
  show(+scrub.value + by);
}
document.getElementById("back").onclick = () => move(-1);
document.getElementById("next").onclick = () => move(1);
scrub.oninput = () => move(0);
play.onclick = () => {
  if (timer) return pause();
  show(scrub.value === scrub.max ? 0 : +scrub.value + 1);
  if (scrub.value === scrub.max) return;
  play.textContent = play.dataset.pause;
  timer = setInterval(() => show(+scrub.value + 1), wait);
};
onkeydown = (event) => {
  const { key, target } = event;
  const by = { PageUp: -1, ArrowLeft: -1, ArrowUp: -1, PageDown: 1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches(".scroll")) return;
  if (by) move(by);
  else if (key === " " && !target.matches("button, summary")) play.click();
  else return;
  event.preventDefault();
};
move(0);
