// Streamlit clears away what the last run drew only when this one ends, and that waits for the check of the whole book.
// The editor is complete once its last element is fresh, so whatever is still stale by then is marked to be hidden.
function hideLeftovers(signal) {
  const main = document.querySelector('[data-testid="stMain"]');
  const mark = () => {
    for (const each of main.querySelectorAll('[data-leftover][data-stale="false"]')) delete each.dataset.leftover;
    if (!main.querySelector('.st-key-typing[data-stale="false"]')) return;
    for (const each of main.querySelectorAll('[data-stale="true"]:not(.st-key-trials *)')) each.dataset.leftover = "";
  };
  const observer = new MutationObserver(mark);
  observer.observe(main, { subtree: true, attributeFilter: ["data-stale"] });
  mark();
  signal.addEventListener("abort", () => observer.disconnect());
}
