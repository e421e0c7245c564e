// Typed text stays in this browser until the server says that it is saved, or its author discards it.
import { put } from "./forms.js";

const prefix = `draft ${document.body.dataset.scope} `;
// Each tab has its own drafts, so that two tabs cannot overwrite each other's.
const tab = sessionStorage.getItem("tab") ?? crypto.randomUUID();

function offerToDiscard(field, name, version) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", textContent: "Discard what I typed" });
  button.addEventListener("click", () => {
    localStorage.removeItem(name);
    field.value = field.defaultValue;
    field.form.elements.seen.value = version;
    button.remove();
  });
  field.form.querySelector("button").before(button);
}

function keep(field, name) {
  const draft = JSON.parse(localStorage.getItem(name));
  const seen = field.form.elements.seen;
  const store = () => localStorage.setItem(name, JSON.stringify({ text: field.value, seen: seen.value }));
  if (draft && draft.text !== field.value) {
    offerToDiscard(field, name, seen.value);
    field.value = draft.text;
    // A whole text must still be saved against the version that it was typed over.
    if ("whole" in field.dataset) seen.value = draft.seen;
    field.form.hidden = false;
  }
  if (draft) store();
  put(field.form, "kept", name);
  field.addEventListener("input", () => (field.value ? store() : localStorage.removeItem(name)));
}

// Its sentence has gone, or it was typed on another page or in another tab.
function showUnsaved(name) {
  const template = document.getElementById("unsaved");
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.querySelector("textarea").value = JSON.parse(localStorage.getItem(name)).text;
  notice.querySelector("button").addEventListener("click", () => {
    localStorage.removeItem(name);
    notice.remove();
  });
  template.before(notice);
}

export function keepDrafts() {
  sessionStorage.setItem("tab", tab);
  for (const saved of document.querySelectorAll("[data-saved]")) localStorage.removeItem(saved.dataset.saved);
  const homeless = new Set(Object.keys(localStorage).filter((name) => name.startsWith(prefix)));
  for (const field of document.querySelectorAll("[data-keep]")) {
    const name = `${prefix}${field.dataset.keep} ${tab}`;
    homeless.delete(name);
    keep(field, name);
  }
  homeless.forEach(showUnsaved);
}
