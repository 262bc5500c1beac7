// Numbers and highlights the query's lines, and marks a mistake, in a copy that lies under the transparent text area.
const form = document.querySelector("#editor");
const area = form.elements.query;
const editor = area.parentElement;
const copy = form.querySelector("pre");
const TOKEN = /(?<comment>#.*)|(?<string>"(?:[^"\\]|\\.)*"(?:@[\w-]+)?|'(?:[^'\\]|\\.)*'|\b\d[\d.]*)|(?<variable>[?$]\w+)|(?<name><[^<>\s]*>|[\w-]*:[\w-]*)|(?<keyword>\w+)|[^]/gu;

// The mistake's line and its offset there, for as long as the text is the one that was run.
function mistake(lines) {
  if (!editor.dataset.line || area.value !== area.defaultValue) return {};
  const line = editor.dataset.line - 1;
  return { line, offset: [...lines[line]].slice(0, editor.dataset.column - 1).join("").length };
}

function highlighted(line, markAt) {
  const element = document.createElement("div");
  element.classList.toggle("wrong", markAt !== undefined);
  for (const { 0: text, groups, index } of line.matchAll(TOKEN)) {
    const className = Object.keys(groups).find((name) => groups[name]) ?? "";
    const tag = index <= markAt && markAt < index + text.length ? "mark" : className && "span";
    element.append(tag ? Object.assign(document.createElement(tag), { className, textContent: text }) : text);
  }
  element.append("\n");
  return element;
}

function highlight() {
  const lines = area.value.split("\n");
  const { line, offset } = mistake(lines);
  const pieces = document.createDocumentFragment();
  lines.forEach((text, number) => pieces.append(highlighted(text, number === line ? offset : undefined)));
  copy.replaceChildren(pieces);
}

function showOutcome() {
  const lines = area.value.split("\n");
  const { line, offset } = mistake(lines);
  if (line !== undefined) {
    const caret = lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, offset);
    area.setSelectionRange(caret, caret);
    area.focus({ preventScroll: true });
    copy.querySelector("mark")?.scrollIntoView({ block: "center" });
  }
  document.querySelector("#outcome")?.scrollIntoView({ block: "nearest" });
}

area.addEventListener("input", highlight);
area.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
// After Back, the browser puts the edited text into the text area again, later than this script runs.
addEventListener("pageshow", () => setTimeout(highlight));
highlight();
editor.classList.add("highlighted");
if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") showOutcome();
