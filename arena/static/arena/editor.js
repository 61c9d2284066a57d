// Gives the source box line numbers, the chosen game's starter, and a mark on a rejected line.
const source = document.querySelector("textarea[name=source]");
const gutter = Object.assign(document.createElement("div"), { className: "gutter", ariaHidden: "true" });
const frame = Object.assign(document.createElement("div"), { className: "editor" });
source.replaceWith(frame);
frame.append(gutter, source);

let marked = 0;

function numberLines() {
  const lines = source.value.split("\n").map((_, index) => {
    const line = document.createElement(index + 1 === marked ? "mark" : "span");
    line.textContent = `${index + 1 === marked ? "▶ " : ""}${index + 1}`;
    return line;
  });
  gutter.replaceChildren(...lines);
  gutter.scrollTop = source.scrollTop;
}

function markRejectedLine() {
  const line = Number(document.querySelector("[data-rejected-line]")?.dataset.rejectedLine ?? 0);
  if (line === marked) return;
  marked = line;
  if (line) source.closest("details")?.setAttribute("open", "");
  numberLines();
  source.scrollTop = Math.max(0, (gutter.querySelector("mark")?.offsetTop ?? 0) - source.clientHeight / 2);
}

function offerStarter() {
  const starters = JSON.parse(document.getElementById("starters").textContent);
  const untouched = Object.values(starters).includes(source.value);
  if (untouched) source.value = starters[document.querySelector("select[name=game]").value];
  numberLines();
}

source.addEventListener("input", numberLines);
source.addEventListener("scroll", () => { gutter.scrollTop = source.scrollTop; });
document.addEventListener("refreshed", markRejectedLine);
document.querySelector("select[name=game]")?.addEventListener("change", offerStarter);
numberLines();
markRejectedLine();
