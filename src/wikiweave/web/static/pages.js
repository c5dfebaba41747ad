"use strict";

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const box = document.getElementById(button.dataset.copy);
    box.select();
    // Browsers offer the clipboard only over HTTPS and on localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.done;
  });
}

const working = document.getElementById("working");
const showWorking = () => (working.textContent = working.dataset.text);

document.addEventListener("submit", showWorking);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a:not([download])");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  const isThisPage = link?.pathname === location.pathname && link.search === location.search;
  if (link?.origin === location.origin && !opensElsewhere && !isThisPage) showWorking();
});
// Going back restores a page as it was left.
window.addEventListener("pageshow", () => (working.textContent = ""));

document.getElementById("links")?.addEventListener("change", ({ target: box }) => {
  const pieces = [...document.getElementById("marked").childNodes];
  pieces.find((piece) => piece.dataset?.concept === box.value).classList.toggle("rejected", box.checked);
  const written = (piece) => (piece.matches?.("mark:not(.rejected)") ? piece.dataset.wikitext : piece.textContent);
  document.getElementById("wikitext").value = pieces.map(written).join("");
});

const answers = document.getElementById("answers");
let lastAsked = new AbortController();

answers?.addEventListener("input", async ({ target: box }) => {
  if (answers.lastElementChild.value && answers.children.length < answers.dataset.most) {
    answers.append(Object.assign(box.cloneNode(), { value: "", autofocus: false }));
  }
  lastAsked.abort();
  lastAsked = new AbortController();
  const query = new URLSearchParams({ lang: answers.dataset.lang, q: box.value });
  try {
    const response = await fetch(`${answers.dataset.titles}?${query}`, { signal: lastAsked.signal });
    const { titles } = await response.json();
    box.list.replaceChildren(...titles.map((title) => new Option(title, title)));
  } catch {
    // A later keystroke took over, or the server is away. Typing works without completions.
  }
});

// A guess that is folded away is not saved unseen.
const guesses = document.getElementById("guesses");
guesses?.closest("form").addEventListener("submit", () => {
  if (!guesses.open) for (const box of guesses.querySelectorAll("input")) box.checked = false;
});

// The queue's address always shows the next question. Back should lead to the one just answered.
const question = document.querySelector("form[data-address]");
question?.addEventListener("submit", () => history.replaceState(null, "", question.dataset.address));

// The second click of two may land on the next page, and would answer its question.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});
