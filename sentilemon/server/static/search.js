// Completion for the search box, as an ARIA combobox. Without it, the form still searches.
const form = document.querySelector("form[data-complete]");
const input = form.elements.q;
const list = form.querySelector("[role=listbox]");
let pending;

function show(entries) {
  list.replaceChildren(...entries.map((entry, index) => {
    const option = document.createElement("li");
    const about = document.createElement("span");
    about.className = "quiet";
    const kind = entry.pos === "other" ? entry.kind ?? entry.pos : entry.pos;
    const role = entry.modifier?.value ?? (entry.shifter?.value && "shifter");
    const notes = [kind + (entry.language === "en" ? "" : `, ${entry.language}`), role, entry.view && `${entry.view.value} view`];
    about.textContent = ` ${notes.filter(Boolean).join(" · ")}`;
    option.append(entry.lemma, about);
    Object.assign(option, { id: `completion-${index}`, role: "option" });
    option.dataset.address = form.dataset.entries + entry.id;
    return option;
  }));
  list.hidden = !entries.length;
  input.ariaExpanded = String(!list.hidden);
  input.removeAttribute("aria-activedescendant");
}

input.addEventListener("input", async () => {
  pending?.abort();
  pending = new AbortController();
  if (!input.value.trim()) return show([]);
  const address = `${form.dataset.complete}?${new URLSearchParams({ q: input.value, limit: 8 })}`;
  try {
    show((await (await fetch(address, { signal: pending.signal })).json()).entries ?? []);
  } catch (error) {
    if (error.name !== "AbortError") show([]);
  }
});

input.addEventListener("keydown", (event) => {
  const options = [...list.children];
  const current = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at((Math.max(current, step > 0 ? -1 : 0) + step) % options.length);
    options.forEach((option) => { option.ariaSelected = String(option === next); });
    input.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && current >= 0) {
    location.assign(options[current].dataset.address);
  } else if (event.key === "Escape" && options.length) {
    show([]);
  } else {
    return;
  }
  event.preventDefault();
});

// Before the click, which would come only after the blur has closed the list.
list.addEventListener("mousedown", (event) => {
  const option = event.target.closest("[role=option]");
  if (option) location.assign(option.dataset.address);
});
input.addEventListener("blur", () => { pending?.abort(); show([]); });
