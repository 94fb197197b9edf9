// Offers the book's terms under the caret of a box of logic. A tap or Tab takes one, and Escape dismisses them.
const OFFERED = 6;

// Each is a term, its sort, and how many of the last characters typed it begins with. The longest match comes first.
function offers(terms, line) {
  if (/^\s*#/.test(line)) return [];
  const typed = line.slice(-60).toLowerCase();
  const tails = [...typed.matchAll(/(?<![\p{L}\p{N}-])[\p{L}\p{N}]/gu)].map((word) => typed.slice(word.index));
  const found = new Map();
  for (const tail of tails.filter((each) => each.length > 1)) {
    for (const [term, sort] of terms) {
      const name = term.toLowerCase().replace(/^"/, "");
      if (found.size < OFFERED && name.startsWith(tail) && name !== tail && !found.has(term)) {
        const quoted = term.startsWith('"') && typed.at(-tail.length - 1) === '"';
        found.set(term, [term, sort, tail.length + quoted]);
      }
    }
  }
  return [...found.values()];
}

// Where the caret's line ends on the screen, found by laying the text out again in a hidden copy of the box.
function belowCaret(box) {
  const copy = document.body.appendChild(document.createElement("div"));
  const { font, padding, letterSpacing } = getComputedStyle(box);
  const width = `${box.clientWidth}px`;
  const wrapping = { whiteSpace: "pre-wrap", overflowWrap: "break-word", boxSizing: "border-box" };
  Object.assign(copy.style, { font, padding, letterSpacing, width, position: "fixed", top: 0, left: 0 }, wrapping);
  copy.textContent = box.value.slice(0, box.selectionStart);
  const caret = copy.appendChild(document.createElement("span"));
  caret.textContent = "\u200b";
  const { left, bottom } = caret.getBoundingClientRect();
  copy.remove();
  const place = box.getBoundingClientRect();
  return { x: place.left + left, y: place.top + bottom - box.scrollTop + 4 };
}

function complete(state, signal) {
  let list, shown, chosen;
  const on = (type, listener) => document.addEventListener(type, listener, { capture: true, signal });
  const close = () => (list = list?.remove());
  const choose = (n) => {
    chosen = (n + shown.length) % shown.length;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === chosen));
  };
  const take = (box, [term, , typed]) => {
    box.setSelectionRange(box.selectionStart - typed, box.selectionStart);
    // Unlike setting the value, this keeps the browser's own Undo.
    document.execCommand("insertText", false, term);
    close();
  };
  on("input", ({ target: box, isTrusted }) => {
    close();
    if (!isTrusted || !box.matches('[class*="st-key-code-"] textarea')) return;
    if (/[\p{L}\p{N}]/u.test(box.value[box.selectionStart] ?? "")) return;
    shown = offers(state.data.terms, box.value.slice(0, box.selectionStart).split("\n").at(-1));
    if (!shown.length) return;
    list = document.querySelector(".stApp").appendChild(document.createElement("div"));
    Object.assign(list, { className: "completions", role: "listbox", ariaLabel: "Terms" });
    for (const offer of shown) {
      const item = list.appendChild(Object.assign(document.createElement("div"), { role: "option" }));
      item.append(offer[0], Object.assign(document.createElement("small"), { textContent: offer[1] }));
      item.onmousedown = (event) => event.preventDefault();
      item.onclick = () => take(box, offer);
    }
    choose(0);
    const { x, y } = belowCaret(box);
    list.style.top = `${y}px`;
    list.style.left = `${Math.max(4, Math.min(x - 24, innerWidth - list.offsetWidth - 4))}px`;
  });
  on("keydown", (event) => {
    if (!list || !event.isTrusted) return;
    if (event.key === "Tab" && !event.shiftKey) take(event.target, shown[chosen]);
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") choose(chosen + (event.key === "ArrowUp" ? -1 : 1));
    else if (event.key === "Escape") close();
    else return /^(Arrow|Home|End|Page)/.test(event.key) && close();
    event.preventDefault();
    event.stopPropagation();
  });
  on("focusout", close);
  on("pointerdown", (event) => list?.contains(event.target) || close());
  on("wheel", close);
  signal.addEventListener("abort", close);
}
