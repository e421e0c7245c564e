// A key presses the visible control that shows it, so keys can do nothing that a mouse cannot.

function inField(event) {
  const field = event.target;
  if (event.key === "Escape" && !field.closest("dialog")) return field.blur();
  const enter = event.key === "Enter" && field.matches("[data-keep]") && !event.isComposing;
  if (enter && (event.ctrlKey || event.metaKey || ("enter" in field.dataset && !event.shiftKey))) {
    event.preventDefault();
    field.form.requestSubmit(field.form.querySelector("button:not([type])"));
  }
}

function step(by) {
  const links = [...document.querySelectorAll("[data-step]")];
  const at = links.indexOf(document.activeElement);
  links[at < 0 ? 0 : at + by]?.focus();
}

function pressed(event) {
  // For a moment after a dialog closes, its field still has the focus.
  if (event.target.matches("input, textarea, select") && event.target.checkVisibility()) return inField(event);
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const direction = { j: 1, k: -1 }[event.key];
  // A key that is held down must not decide one claim after another.
  if (localStorage.getItem("keys") === "off" || (event.repeat && !direction)) return;
  const control = [...document.querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === event.key && each.checkVisibility(),
  );
  if (!control) return direction && step(direction);
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
}

export function listenForKeys() {
  document.addEventListener("keydown", pressed);
  const choice = document.getElementById("use-keys");
  choice.checked = localStorage.getItem("keys") !== "off";
  choice.addEventListener("change", () => localStorage.setItem("keys", choice.checked ? "on" : "off"));
}
