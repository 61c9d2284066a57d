// Gives the source box line numbers, the chosen game's starter, a mark on a rejected line, and
// a draft that outlasts the page.
const source = document.querySelector("textarea[name=source]");
const offered = document.querySelector("input[name=initial-source]");
const game = document.querySelector("select[name=game]");
const draftKey = `draft ${document.body.dataset.user} ${location.pathname}`;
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

// Spaces at the ends of lines do not count, since storing a bot may change them.
function isOffered(text) {
  const tidy = (code) => code.split("\n").map((line) => line.trimEnd()).join("\n").trim();
  return tidy(text) === tidy(offered.value);
}

function offerStarter() {
  const untouched = isOffered(source.value);
  offered.value = JSON.parse(document.getElementById("starters").textContent)[game.value];
  if (untouched) source.value = offered.value;
  numberLines();
}

function saveDraft() {
  if (isOffered(source.value)) localStorage.removeItem(draftKey);
  else localStorage.setItem(draftKey, JSON.stringify({ text: source.value, game: game?.value }));
}

// A draft has been uploaded, from whichever page, once the server offers the same code.
function forgetUploadedDrafts() {
  for (const [key, draft] of Object.entries(localStorage)) {
    if (key.startsWith("draft ") && isOffered(JSON.parse(draft).text)) localStorage.removeItem(key);
  }
}

function restoreDraft() {
  const draft = JSON.parse(localStorage.getItem(draftKey));
  const isRefused = source.form.querySelector("[role=alert]");
  if (!draft || isRefused) return;
  source.value = draft.text;
  if (game) {
    game.value = draft.game;
    offerStarter();
  }
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "status" });
  const discard = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Discard it" });
  discard.addEventListener("click", () => {
    source.value = offered.value;
    source.dispatchEvent(new Event("input"));
    notice.remove();
  });
  notice.append("This is code that you typed earlier and have not uploaded. ", discard);
  frame.before(notice);
  source.closest("details")?.setAttribute("open", "");
  numberLines();
}

source.addEventListener("input", numberLines);
source.addEventListener("input", saveDraft);
source.addEventListener("scroll", () => { gutter.scrollTop = source.scrollTop; });
document.addEventListener("refreshed", markRejectedLine);
game?.addEventListener("change", offerStarter);
game?.addEventListener("change", () => isOffered(source.value) || saveDraft());
numberLines();
markRejectedLine();
forgetUploadedDrafts();
restoreDraft();
