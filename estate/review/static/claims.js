// One claim is selected at a time, and its card stands beside the article.
import { complain, post } from "./forms.js";

const cards = [...document.querySelectorAll(".card")];
const numbered = (number) => document.getElementById(`claim-${number}`);
let selected;

function select(card, { scroll = true } = {}) {
  if (!card) return;
  for (const old of document.querySelectorAll(".selected")) old.classList.remove("selected");
  const places = [...document.querySelectorAll(`[data-claim="${card.dataset.number}"]`)];
  for (const element of [card, ...places]) element.classList.add("selected");
  if (scroll) for (const place of places) place.scrollIntoView({ block: "nearest" });
  for (const source of card.querySelectorAll(".source blockquote")) {
    source.scrollTop = (source.querySelector("mark") ?? source.querySelector(".passage")).offsetTop - 48;
  }
  selected = card;
}

function move(step) {
  const focused = selected.contains(document.activeElement);
  select(cards.at((cards.indexOf(selected) + step) % cards.length));
  if (focused) selected.querySelector(`[data-move="${step}"]`).focus({ preventScroll: true });
  history.replaceState(null, "", `#${selected.id}`);
}

async function search(form) {
  const list = form.nextElementSibling;
  list.textContent = "Checking the best passages…";
  try {
    list.innerHTML = (await post(form.action, form)).html;
    list.querySelector("button")?.focus({ preventScroll: true });
  } catch (error) {
    list.textContent = "";
    complain(error);
  }
}

function show(name) {
  for (const part of ["rewrite", "cite"]) selected.querySelector(`:scope > .${part}`).hidden = part !== name;
  if (name === "cite") {
    const form = selected.querySelector("[data-search]");
    const chosen = getSelection();
    if (chosen.anchorNode?.parentElement.closest(".source blockquote")) form.elements.words.value = chosen;
    return search(form);
  }
  const field = selected.querySelector("textarea");
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

function clicked(event) {
  const { target } = event;
  const citation = target.closest(".prose sup.cite");
  const claim = citation
    ? [...document.querySelectorAll(".prose .claim")].findLast(
        (each) => each.compareDocumentPosition(citation) & Node.DOCUMENT_POSITION_FOLLOWING,
      )
    : target.closest("[data-claim]");
  if (claim) {
    select(numbered(claim.dataset.claim));
    history.replaceState(null, "", `#${selected.id}`);
    if (citation || claim.matches("a")) event.preventDefault();
  }
  if (target.closest("[data-move]")) move(Number(target.closest("[data-move]").dataset.move));
  if (target.closest("[data-shows]")) show(target.closest("[data-shows]").dataset.shows);
}

export function followClaims() {
  if (!cards.length) return;
  // After a fix: that claim if it still fails, or else the next that does, or else that claim.
  const fixed = numbered(new URLSearchParams(location.search).get("near"));
  const failed = [fixed, cards[0]].find((card) => card?.dataset.grade === "failed");
  const wanted = cards.find((card) => `#${card.id}` === location.hash) ?? failed ?? fixed;
  select(wanted ?? cards[0], { scroll: Boolean(wanted ?? cards[0].dataset.grade) });
  document.addEventListener("click", clicked);
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-search]")) return;
    event.preventDefault();
    search(event.target);
  });
}
