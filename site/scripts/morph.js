// Makes a box hold some markup by changing only what differs, so that the focus, the caret, what
// is folded and what is scrolled all stay as they are, and a line can glide to its new place.
(() => {
  // The field that is being typed in is the user's: its text and its place on the screen stay.
  // That ends when they leave it or ask for other text, as by Enter, Undo, a pasted block or Back.
  let typed = null;
  const release = () => (typed = null);
  addEventListener("input", ({ target }) => (typed = target.matches("input:not([type]), textarea") ? target : null), true);
  addEventListener("keydown", (event) => (event.key === "Enter" || event.ctrlKey || event.metaKey) && release(), true);
  for (const kind of ["focusout", "paste", "popstate"]) addEventListener(kind, release, true);

  function holdStill(field, top) {
    for (let around = field.parentElement; around; around = around.parentElement) {
      const moved = field.getBoundingClientRect().top - top;
      if (Math.abs(moved) < 1) return;
      around.scrollTop += moved;
    }
  }

  // Markup is read in a document of its own, where its images are not loaded.
  const draft = document.implementation.createHTMLDocument();

  window.morph = (name, markup) => {
    const box = document.getElementById(name);
    if (!box) return;
    const wanted = draft.importNode(box, false);
    wanted.innerHTML = markup;
    const hasFields = wanted.querySelector("select, input") !== null;
    const focused = document.activeElement;
    const hadFocus = document.hasFocus() && box.contains(focused);
    const top = typed?.getBoundingClientRect().top;
    morphdom(box, wanted, {
      childrenOnly: true,
      onBeforeElChildrenUpdated: (old, next) => old === box || !next.hasAttribute("data-box"),
      onBeforeElUpdated(old, next) {
        // What is in a box is drawn by itself. A table's line gets its marks from the table.
        if (old.hasAttribute("data-box") && next.hasAttribute("data-box")) return next.dataset.box === "line";
        if (old.tagName === "DETAILS" && old.open) next.open = true;
        if (old.id === "lab") next.setAttribute("data-work", "busy");
        if (old.type === "file") return false;
        const isSame = old.type === "text" && old.getAttribute("value") === next.getAttribute("value");
        if (isSame || old === typed) next.value = old.value;
        return !old.isEqualNode(next) || (hasFields && old.matches("select, input, :has(select, input)"));
      },
    });
    if (typed?.isConnected) holdStill(typed, top);
    if (hadFocus && !focused.isConnected) {
      const successor = document.getElementById(focused.id) ?? Object.assign(box, { tabIndex: -1 });
      successor.focus({ preventScroll: true });
    }
  };
})();
