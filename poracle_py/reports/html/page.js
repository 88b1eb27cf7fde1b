"use strict";
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [search, group] = [byId("search"), byId("group")];
const patches = all(".patch");
const verdicts = all("[name=verdict]");
const texts = new Map();

// Unchanged lines are left out: the patches of one bug share them, so every patch would match.
function textOf(patch) {
  if (!texts.has(patch)) {
    const parts = all(".id, .reason, .values dd, .points li, .file, ins, del", patch);
    texts.set(patch, parts.map((part) => part.textContent).join("\n").toLowerCase());
  }
  return texts.get(patch);
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const unwanted = new Set(verdicts.filter((box) => !box.checked).map((box) => box.value));
  let shown = 0;
  for (const patch of patches) {
    const data = patch.dataset;
    const inGroup = !group.value || (group.value === "first" ? "first" in data : data.group === group.value);
    const wanted = inGroup && !unwanted.has(data.verdict) && words.every((word) => textOf(patch).includes(word));
    if (patch.hidden === wanted) patch.hidden = !wanted;
    shown += wanted;
  }
  for (const section of all(".patches")) section.hidden = !section.querySelector(".patch:not([hidden])");
  byId("shown").textContent = `${shown.toLocaleString("en")} of ${patches.length.toLocaleString("en")}`;
  byId("none").hidden = shown > 0 || !patches.length;
}

function reset(shownGroup = "") {
  search.value = "";
  group.value = shownGroup;
  for (const box of verdicts) box.checked = true;
  filter();
}

function goTo(patch) {
  patch?.firstElementChild.focus({ preventScroll: true });
  patch?.firstElementChild.scrollIntoView({ block: "nearest" });
}

function step(direction) {
  const shown = patches.filter((patch) => !patch.hidden);
  const at = shown.indexOf(document.activeElement.closest(".patch"));
  goTo(shown[at < 0 ? 0 : at + direction]);
}

function reveal(hash) {
  const patch = patches.find((each) => `#${each.id}` === hash);
  if (!patch) return;
  if (patch.hidden) reset();
  patch.open = true;
  goTo(patch);
}

byId("tools").addEventListener("input", filter);
group.addEventListener("change", filter);
byId("reset").addEventListener("click", () => reset());
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", ({ target }) => {
  if (target.matches("a.id")) reveal(target.hash);
  if (target.dataset.showGroup) {
    reset(target.dataset.showGroup);
    step(1);
  }
});
addEventListener("keydown", (event) => {
  const typing = event.target === search || event.target === group;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") reset();
  else if (event.key === "Enter" && event.target === search) step(1);
  else if (typing) return;
  else if (event.key === "/") search.focus();
  else if (event.key === "j") step(1);
  else if (event.key === "k") step(-1);
  else return;
  event.preventDefault();
});
byId("tools").hidden = byId("keys").hidden = false;
filter();
reveal(location.hash);
