// Conveniences. Without them every number still leads to its passage, and every section has a link.

function showPassagesInPlace() {
  const passage = Object.assign(document.createElement("div"), {
    className: "passage", popover: "auto", tabIndex: -1, role: "dialog", ariaLabel: "Source",
  });
  if (!passage.showPopover) return;
  document.body.append(passage);
  let opener;
  passage.addEventListener("beforetoggle", (event) => {
    opener.ariaExpanded = event.newState === "open";
    if (passage.contains(document.activeElement)) opener.focus({ preventScroll: true });
  });
  document.addEventListener("click", (event) => {
    const number = event.target.closest(".cite a");
    const note = number && document.getElementById(number.hash.slice(1));
    if (!note || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    passage.togglePopover(false);
    opener = number;
    passage.replaceChildren(...note.cloneNode(true).childNodes);
    passage.showPopover();
    const { left, top, bottom } = number.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = passage;
    const below = bottom + height + 16 < innerHeight || top < height + 16;
    const x = Math.max(document.querySelector("main").offsetLeft, Math.min(left - width / 2, innerWidth - width - 32));
    passage.style.setProperty("--left", `${scrollX + x}px`);
    passage.style.setProperty("--top", `${scrollY + (below ? bottom + 8 : top - height - 8)}px`);
    passage.focus({ preventScroll: true });
  });
}

function offerSectionLinks() {
  for (const heading of document.querySelectorAll(".prose :is(h2, h3, h4, h5, h6)[id]")) {
    const button = Object.assign(document.createElement("button"), {
      className: "section-link", ariaLabel: "Copy a link to this section",
    });
    button.addEventListener("click", async () => {
      location.hash = encodeURIComponent(heading.id);
      if (!navigator.clipboard) return; // Plain HTTP has none; the address bar shows the link.
      await navigator.clipboard.writeText(location.origin + location.pathname + location.hash);
      button.dataset.said = "Link copied";
      setTimeout(() => delete button.dataset.said, 2000);
    });
    heading.append(button);
  }
}

function followTheReader() {
  const links = [...document.querySelectorAll(".contents a")];
  const section = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
  addEventListener("scroll", () => {
    const current = links.findLast((link) => section(link).getBoundingClientRect().top < 120);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }, { passive: true });
}

showPassagesInPlace();
offerSectionLinks();
followTheReader();
