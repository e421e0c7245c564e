// Sending forms: once each, with the time spent, and with a passkey's answer where one is needed.

const clock = `clock ${document.body.dataset.scope}`;
let since = document.hidden ? null : performance.now();

// Counts only while the page is in view, and carries on across an article's pages.
function tick() {
  const now = performance.now();
  const total = Number(sessionStorage.getItem(clock)) + (since === null ? 0 : now - since);
  since = document.hidden ? null : now;
  sessionStorage.setItem(clock, total);
  return Math.round(total);
}

export function put(form, name, value) {
  const field = form.querySelector(`[name="${name}"]`) ?? document.createElement("input");
  form.append(Object.assign(field, { type: "hidden", name, value }));
}

export function complain(error) {
  const problem = document.getElementById("problem");
  const refused = error.name === "NotAllowedError";
  problem.textContent = refused ? "The passkey was not used, so nothing was done." : error.message;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

export async function post(url, form) {
  const body = new URLSearchParams(form ? new FormData(form) : {});
  const response = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

async function usePasskey(form) {
  if (!window.PublicKeyCredential?.parseRequestOptionsFromJSON) {
    throw new Error("This browser is too old to use passkeys here. Please update it.");
  }
  const { nonce, options } = await post(form.dataset.passkey, form);
  const wanted = JSON.parse(options);
  const credential = await ("creates" in form.dataset
    ? navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(wanted) })
    : navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(wanted) }));
  put(form, "nonce", nonce);
  put(form, "answer", JSON.stringify(credential));
}

async function send(event) {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (document.querySelector("[aria-busy]")) return event.preventDefault();
  const button = event.submitter ?? form;
  button.ariaBusy = "true";
  if (form.dataset.passkey) {
    event.preventDefault();
    try {
      await usePasskey(form);
    } catch (error) {
      button.ariaBusy = null;
      return complain(error);
    }
  }
  put(form, "milliseconds", tick());
  sessionStorage.removeItem(clock);
  if (form.dataset.passkey) form.submit();
}

export function handleForms() {
  document.addEventListener("submit", send);
  document.addEventListener("visibilitychange", tick);
  addEventListener("pageshow", () => document.querySelector("[aria-busy]")?.removeAttribute("aria-busy"));
  document.addEventListener("click", ({ target }) => {
    document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
    target.closest("[data-closes]")?.closest("dialog").close();
  });
  // Loading the models takes a moment, which is better spent while the editor types.
  const warm = ({ target }) => {
    const url = target.matches("textarea") && target.closest("[data-warm]")?.dataset.warm;
    if (!url) return;
    document.removeEventListener("focusin", warm);
    post(url).catch(complain);
  };
  document.addEventListener("focusin", warm);
}
