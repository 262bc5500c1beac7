// Keys press the page's own buttons. Answers are sent in the background, so that a failure leaves the word on screen.

const failure = document.getElementById("failure");
let saving = false;

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // A held key would answer words that nobody has read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.select();
  else control.click();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (saving) return;
  saving = true;
  try {
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const response = await fetch(form.action, { method: "POST", body });
    const text = await response.text();
    if (response.ok) show(parse(text), response.url);
    else fail(text);
  } catch {
    fail("The server does not answer. Start `sentilemon review` again, then repeat the key.");
  } finally {
    saving = false;
  }
});

// An empty queue fills again when `bootstrap` or `review import` has run.
async function watchEmptyQueue() {
  const empty = document.getElementById("empty");
  try {
    if (!empty || document.hidden) return;
    const response = await fetch(empty.dataset.queue);
    const page = parse(await response.text());
    const typing = document.activeElement.matches("input, select");
    if (empty.isConnected && !saving && !typing && page?.querySelector(".answers")) show(page, response.url);
  } catch {
    // The server is stopped, and may be started again.
  } finally {
    setTimeout(watchEmptyQueue, 1000);
  }
}
watchEmptyQueue();

function parse(html) {
  return new DOMParser().parseFromString(html, "text/html").getElementById("page");
}

function show(page, address) {
  document.getElementById("page").replaceWith(page);
  document.getElementById("announcement").textContent = page.querySelector("h1").textContent;
  failure.hidden = true;
  history.replaceState(null, "", address);
  scrollTo(0, 0);
}

function fail(cause) {
  failure.textContent = `Not saved. ${cause}`;
  failure.hidden = false;
}
