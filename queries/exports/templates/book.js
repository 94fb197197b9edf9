// Tabs and search. Without this script the page is still whole: its parts stand one after another.
"use strict";
(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const views = all(".view");
  const query = document.getElementById("query");
  const results = document.getElementById("results");
  const SHOWN = 60;
  const WORD = /\d+(?:\.\d+)+[a-z]?|[\p{L}\p{M}\p{N}]+/gu;
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const wordsOf = (text) => fold(text).match(WORD) || [];
  const stem = (word) => (/^\d/.test(word) ? word : word.replace(/^(.{3,}?)(?:ies|ied|ing|ed|es|e|y|s)$/, "$1"));
  const fits = (word, wanted) =>
    /^\d/.test(wanted) ? word === wanted : /[\u3040-\u9fff]/.test(wanted) ? word.includes(wanted) : word.startsWith(wanted);
  const SLIGHT = new Set("a an the of in to is are and or can do does what how".split(" "));
  let index;

  function show(view) {
    for (const each of views) each.hidden = each !== view;
    results.hidden = view !== results;
    for (const tab of all(".tabs a")) tab.setAttribute("aria-current", tab.hash === "#" + view.id);
  }

  function follow() {
    const target = document.getElementById(location.hash.slice(1));
    if (target === results && query.value.trim()) return search();
    const view = (target && target.closest(".view")) || views[0];
    show(view);
    if (target === view) scrollTo(0, 0);
    else if (target) target.scrollIntoView();
  }

  // Table cells and paragraphs have no space between them in textContent.
  function textOf(node) {
    const blocks = node ? all("p, li, td, th, pre", node).filter((each) => !each.querySelector("p, li")) : [];
    return blocks.map((each) => each.textContent).join(" ").replace(/\s+/g, " ").trim();
  }

  function entry(node, head, body, logic) {
    const title = [...head.childNodes].filter((each) => each.className !== "page").map((each) => each.textContent).join("").trim();
    const text = textOf(body) || textOf(logic);
    const words = wordsOf(text + " " + textOf(logic));
    return { id: node.id, title, text, words, heading: wordsOf(title), phrase: words.map(stem).join(" ") };
  }

  function score(item, wanted, phrase) {
    let total = item.phrase.includes(phrase) ? 5 : 0;
    for (const word of wanted) {
      const titled = item.heading.some((each) => fits(each, word));
      const count = item.words.filter((each) => fits(each, word)).length;
      if (!titled && !count) return 0;
      total += (titled ? 10 + 10 / item.heading.length : 0) + (3 * count) / (count + 2);
    }
    return total;
  }

  function hit(item, wanted) {
    const add = (parent, tag) => parent.appendChild(document.createElement(tag));
    const row = document.createElement("li");
    const link = add(add(row, "b"), "a");
    link.href = "#" + item.id;
    link.textContent = item.title;
    const matches = [...item.text.matchAll(WORD)].filter((each) => wanted.some((word) => fits(fold(each[0]), word)));
    // The excerpt starts where all of the words first stand close together.
    const together = (first, n) =>
      wanted.every((word) => matches.slice(n, n + 9).some((each) => each.index < first.index + 80 && fits(fold(each[0]), word)));
    const found = matches.slice(Math.max(0, matches.findIndex(together)));
    let at = found.length && found[0].index > 70 ? item.text.lastIndexOf(" ", found[0].index - 70) + 1 : 0;
    const end = Math.max(at + 220, found.length ? found[0].index + 60 : 0);
    const excerpt = add(row, "p");
    if (at) excerpt.append("… ");
    for (const each of found.filter((match) => match.index + match[0].length <= end)) {
      excerpt.append(item.text.slice(at, each.index));
      add(excerpt, "mark").textContent = each[0];
      at = each.index + each[0].length;
    }
    excerpt.append(item.text.slice(at, end) + (end < item.text.length ? " …" : ""));
    return row;
  }

  function search() {
    const typed = wordsOf(query.value);
    const telling = typed.filter((word) => !SLIGHT.has(word));
    const wanted = (telling.length ? telling : typed).map(stem);
    const phrase = typed.map(stem).join(" ");
    if (!wanted.length) return show(views[0]);
    index = index || [
      ...all(".clause").map((n) => entry(n, n.firstElementChild, n.querySelector(".prose"), n.querySelector(".logic"))),
      ...all(".term").map((n) => entry(n, n.querySelector("dt"), n.querySelector("dd"), null)),
    ];
    const found = index.map((item) => [score(item, wanted, phrase) / (item.id[0] === "t" ? 2 : 1), item]).filter(([n]) => n);
    found.sort((one, other) => other[0] - one[0]);
    document.getElementById("count").textContent = found.length
      ? `${found.length} found` + (found.length > SHOWN ? `; these are the best ${SHOWN}.` : ".")
      : "Nothing in this edition has those words.";
    document.getElementById("hits").replaceChildren(...found.slice(0, SHOWN).map(([, item]) => hit(item, wanted)));
    show(results);
  }

  query.hidden = false;
  query.addEventListener("input", () => {
    // The results get a step in the history, so that Back returns to them.
    if (location.hash !== "#results" && query.value.trim()) location.hash = "results";
    if (wordsOf(query.value).length) search();
    else show(views[0]);
    scrollTo(0, 0);
  });
  addEventListener("hashchange", follow);
  follow();
})();
