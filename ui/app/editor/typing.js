// Streamlit sends a box's text only when the box is left. This sends it at each pause too, and keeps each keystroke in
// the browser until the server has it, so that a reload, a closed tab or a stopped server loses none.
const PAUSE = 1200;
const STORE = "rulewright-typing:";

function keyOf(box) {
  const owner = box.matches?.("textarea, input") && box.closest('[class*="st-key-box-"]');
  return owner ? owner.className.match(/st-key-(box-[^_]+)/)[1] : null;
}

// What was typed as `text`, over any of the texts in `earlier`. `left` is the draft's version when the box was left.
const unsent = {
  get: (key) => JSON.parse(localStorage.getItem(STORE + key)),
  set: (key, typed) => localStorage.setItem(STORE + key, JSON.stringify(typed)),
  drop: (key) => localStorage.removeItem(STORE + key),
};

function send(box) {
  const key = keyOf(box);
  const typed = key && unsent.get(key);
  if (typed) unsent.set(key, { ...typed, earlier: [...typed.earlier.slice(-5), box.value] });
  const enter = { key: "Enter", keyCode: 13, charCode: 13, ctrlKey: true, bubbles: true, cancelable: true };
  for (const type of ["keydown", "keypress"]) box.dispatchEvent(new KeyboardEvent(type, enter));
}

function putBack(state) {
  for (const [key, text] of Object.entries(state.data.texts)) {
    const typed = unsent.get(key);
    if (!typed) continue;
    const box = document.querySelector(`[class*="st-key-${key}_"][data-stale="false"] :is(textarea, input)`);
    if (typed.text === text || (typed.left ?? state.data.version) !== state.data.version) unsent.drop(key);
    else if (!box || box.disabled || box.value !== text) continue;
    else if (!typed.earlier.includes(text)) unsent.drop(key);
    else {
      box.focus({ preventScroll: true });
      // React hears of a new value only through the element's own setter.
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, typed.text);
      box.dispatchEvent(new Event("input", { bubbles: true }));
      box.setSelectionRange(typed.caret, typed.caret);
    }
  }
}

function watch(state, signal) {
  let pause;
  const on = (type, listener) =>
    document.addEventListener(type, (event) => keyOf(event.target) && listener(event.target, keyOf(event.target), event), {
      capture: true,
      signal,
    });
  on("input", (box, key) => {
    clearTimeout(pause);
    pause = setTimeout(() => send(box), PAUSE);
    const earlier = unsent.get(key)?.earlier ?? [state.data.texts[key]];
    unsent.set(key, { text: box.value, caret: box.selectionStart, earlier });
  });
  on("focusout", (box, key) => {
    const typed = unsent.get(key);
    // A box also loses the focus when it is drawn anew, or when the server stops.
    setTimeout(() => {
      const connected = document.querySelector('[data-test-connection-state="CONNECTED"]');
      if (typed && unsent.get(key)?.text === typed.text && connected && box.isConnected && !box.disabled) {
        unsent.set(key, { ...typed, left: state.data.version });
      }
    });
  });
  const check = setInterval(() => putBack(state), 250);
  signal.addEventListener("abort", () => clearInterval(check));
}

export default function ({ data, parentElement }) {
  if (data.cookie) document.cookie = `${data.cookie}; path=/; max-age=2592000; samesite=strict`;
  const state = (parentElement.typing ??= {});
  state.data = data;
  if (!state.listening || state.listening.signal.aborted) {
    state.listening = new AbortController();
    watch(state, state.listening.signal);
    complete(state, state.listening.signal);
    hideLeftovers(state.listening.signal);
  }
  return () => state.listening.abort();
}
