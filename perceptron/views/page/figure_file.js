// Gives a figure file Play, a scrubber and keys. Each turns a page by checking its radio button.
const [scrub, play, position] = ["scrub", "play", "position"].map((id) => document.getElementById(id));
const radios = [...document.getElementsByName("page")];
const steps = document.currentScript.dataset.steps.split(" ");
const wait = 1000 * document.currentScript.dataset.seconds;
const last = radios.length - 1;
const current = () => radios.findIndex((radio) => radio.checked);
let timer;
function show(index) {
  const radio = radios[index];
  if (!radio) return;
  radio.checked = true;
  if (radios.includes(document.activeElement) && document.hasFocus()) radio.focus({ preventScroll: true });
  scrub.value = index;
  scrub.setAttribute("aria-valuetext", radio.getAttribute("aria-label"));
  for (const line of document.querySelectorAll("tr[data-step]")) {
    const isCurrent = line.dataset.step === steps[index];
    line.setAttribute("aria-current", isCurrent && "step");
    const box = line.closest(".scroll");
    if (isCurrent) box.scrollTop = line.offsetTop + (line.offsetHeight - box.clientHeight) / 2;
  }
  if (index === last) pause();
}
function pause() {
  timer = clearInterval(timer);
  play.textContent = play.dataset.play;
}
function stopAt(index) {
  pause();
  show(index);
}
for (const radio of radios) radio.onchange = () => stopAt(current());
scrub.oninput = () => stopAt(+scrub.value);
play.onclick = () => {
  if (timer) return pause();
  show(current() === last ? 0 : current() + 1);
  if (current() === last) return;
  play.textContent = play.dataset.pause;
  timer = setInterval(() => show(current() + 1), wait);
};
onkeydown = (event) => {
  const { key, target } = event;
  const by = { PageUp: -1, ArrowLeft: -1, ArrowUp: -1, PageDown: 1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches(".scroll")) return;
  if (by) stopAt(current() + by);
  else if (key === " " && !target.matches("button, summary")) play.click();
  else return;
  event.preventDefault();
};
onpageshow = () => stopAt(current()); // By then, a browser has put back the button that was checked.
scrub.hidden = play.hidden = false;
position.setAttribute("role", "status"); // With no script, the radio button says it.
