// Highlights the query as it is typed, in a copy that lies under the transparent text area.
const form = document.querySelector("#editor");
const area = form.elements.query;
const copy = form.querySelector("pre");
const TOKEN = /(?<comment>#.*)|(?<string>"(?:[^"\\\n]|\\.)*"(?:@[\w-]+)?|'(?:[^'\\\n]|\\.)*'|\b\d[\d.]*)|(?<variable>[?$]\w+)|(?<name><[^<>\s]*>|[\w-]*:[\w-]*)|(?<keyword>\w+)|[^]/g;

function highlight() {
  const pieces = document.createDocumentFragment();
  for (const { 0: text, groups } of area.value.matchAll(TOKEN)) {
    const className = Object.keys(groups).find((name) => groups[name]);
    pieces.append(className ? Object.assign(document.createElement("span"), { className, textContent: text }) : text);
  }
  copy.replaceChildren(pieces, "\n");
}

area.addEventListener("input", highlight);
area.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
highlight();
area.parentElement.classList.add("highlighted");
