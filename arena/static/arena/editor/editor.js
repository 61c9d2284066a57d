// Turns a form's text box into the editor, and keeps its draft. The box always holds the code, so
// the form and Try read it there, and it goes on working if CodeMirror cannot be loaded.
import * as drafts from "./drafts.js";

const root = document.getElementById("editor");
const part = (name) => document.getElementById(`editor-${name}`);
const form = root.closest("form");
const fold = root.closest("details");
const { source, "initial-source": offered, game: gameMenu, name: botName, file } = form.elements;
const address = new URL(location);
const version = Number(root.dataset.version); // of the offered code, or 0 for a starter or another's bot

let game = gameMenu?.value;
let code = null; // CodeMirror, once it has been loaded
let mistake = null; // the last error that was reported, with the text that it is about
let isKept = true;

const isOffered = () => drafts.isSameCode(source.value, offered.value);
const placeOf = (chosen) => [location.pathname, chosen, address.searchParams.get("from")].filter(Boolean).join(" ");

// Drafts

function save(extra = {}) {
  const draft = isOffered() || !source.value.trim() ? null : { text: source.value, name: botName?.value, version, ...extra };
  isKept = drafts.write(placeOf(game), draft) || !draft;
  showState();
}

function showState() {
  const state = isOffered() ? root.dataset.offered : isKept ? "Draft kept" : "This browser cannot keep a draft. Upload it or copy it";
  if (part("state").textContent !== state) part("state").textContent = state; // or a screen reader would repeat it
  part("state").classList.toggle("error", !isKept);
  part("reset").hidden = isOffered();
}

function tell(words, label, action) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: label, onclick: action });
  const notice = Object.assign(document.createElement("p"), { className: "notice" });
  notice.append(words, ...(label ? [" ", button] : []));
  part("notice").replaceChildren(notice);
}

// Changes the text. The box comes first, so that CodeMirror's report of the change is no news.
function setText(text) {
  source.value = text;
  code?.replace(source.value);
}

function replaceText(text) {
  part("notice").replaceChildren();
  setText(text);
  save();
  (source.hidden ? code : source).focus();
}

function startAgain() {
  const before = source.value;
  replaceText(offered.value);
  tell("Your changes are gone.", "Bring them back", () => replaceText(before));
}

// Shows the draft for this bot or game, or else the offered code.
function openDraft() {
  const draft = drafts.read(placeOf(game));
  source.value = draft?.text ?? offered.value;
  code?.open(source.value);
  part("notice").replaceChildren();
  if (isOffered()) return save();
  if (botName && !botName.value) botName.value = draft.name ?? "";
  const since = version > draft.version ? ` Version ${version} has been uploaded since.` : "";
  tell(`This is your draft, which only this browser has.${since}`);
  showState();
  if (fold) fold.open = true;
}

// The server has given back what was sent. After a reload of this page, the draft may be newer.
function openRefused() {
  const sent = source.value;
  const draft = drafts.read(placeOf(game));
  if (!draft || drafts.isSameCode(draft.text, sent)) return save();
  openDraft();
  tell("This is your draft, which differs from the code that was sent.", "Show what was sent", () => replaceText(sent));
}

// Every tab shows the one draft, so that typing in a stale one cannot overwrite it.
function followOtherTabs() {
  const draft = drafts.read(placeOf(game));
  if (!draft || !isKept || draft.text === source.value) return;
  setText(draft.text);
  showState();
}

// Games, where the form has a menu of them

function switchGame() {
  const left = isOffered() ? null : { text: source.value, title: [...gameMenu.options].find(({ value }) => value === game).text };
  const wouldBeLost = !isKept;
  takeGame(gameMenu.value);
  if (wouldBeLost) return save(); // so it comes along
  openDraft();
  if (left && isOffered()) tell(`Your ${left.title} draft is kept.`, "Copy it here", () => replaceText(left.text));
}

function takeGame(chosen) {
  game = gameMenu.value = chosen;
  offered.value = JSON.parse(document.getElementById("starters").textContent)[game];
  address.searchParams.set("game", game);
  history.replaceState(null, "", address); // for a reload, and for the way back from signing in
  form.action = address.pathname + address.search;
  showReference(game);
}

function takeGameOfLatestDraft() {
  const typedAt = (name) => drafts.read(placeOf(name))?.at ?? 0;
  const latest = [...gameMenu.options].map(({ value }) => value).reduce((best, next) => (typedAt(next) > typedAt(best) ? next : best), game);
  if (latest !== game) takeGame(latest);
}

async function showReference(wanted) {
  part("reference").hidden = true; // rather none than another game's
  const page = await fetch(location.href).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("editor-reference");
  if (fresh && wanted === game) part("reference").replaceWith(fresh);
}

// Brings back the API, which a try's replay pushes out of sight.
function showView() {
  const reference = part("reference");
  reference.querySelector("details")?.setAttribute("open", "");
  reference.parentElement.scrollTo({ top: reference.offsetTop });
}

// Errors

function mark(found) {
  mistake = found && { ...found, text: source.value };
  if (found && fold) fold.open = true;
  code?.mark(found);
  if (!found?.goThere) return;
  const start = source.value.split("\n", found.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  source.setSelectionRange(start, start);
  (source.hidden ? code : source).focus();
  source.parentElement.scrollIntoView({ block: "nearest" });
}

// The server's word on the code that it sent. It comes later if the version was still being checked.
let reported = null;
function markReported() {
  const { line, message, about } = part("mistake").dataset;
  if (!line || message === reported || Number(about) !== version || !drafts.isSameCode(source.value, source.defaultValue)) return;
  reported = message;
  mark({ line: Number(line), message });
}

// CodeMirror

async function loadCode() {
  if (fold && !fold.open) await new Promise((resume) => fold.addEventListener("toggle", resume, { once: true }));
  const { mountCode } = await import("./code.js");
  code = mountCode(part("code"), {
    text: source.value,
    label: part("label").textContent,
    describedBy: part("keys"),
    viewAttributes: () => part("reference").dataset.attributes.split(" "),
    onChange(text) {
      if (text === source.value) return;
      source.value = text;
      source.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });
  part("plain").checked = drafts.prefersPlainBox();
  const hadFocus = document.activeElement === source;
  showBox();
  if (mistake?.text === source.value) code.mark(mistake);
  if (hadFocus && source.hidden) code.focus();
  part("tools").hidden = part("plain").parentElement.hidden = false;
}

// Shows CodeMirror, or the plain box for those whose screen reader or keyboard does better with it.
function showBox() {
  const isPlain = part("plain").checked;
  code.replace(source.value);
  source.hidden = !isPlain;
  part("code").hidden = part("keys").hidden = isPlain;
  part("label").htmlFor = isPlain ? source.id : "";
  for (const button of part("tools").querySelectorAll("[value]")) button.disabled = isPlain;
}

source.addEventListener("input", () => save());
botName?.addEventListener("input", () => save());
gameMenu?.addEventListener("change", switchGame);
form.addEventListener("submit", () => {
  save({ sent: !file.value });
  isKept = true; // or will be: the server gives back what it refuses
});
part("reset").addEventListener("click", startAgain);
part("plain").addEventListener("change", showBox);
part("plain").addEventListener("change", ({ target }) => drafts.preferPlainBox(target.checked));
part("label").addEventListener("click", () => source.hidden && code.focus());
part("tools").addEventListener("click", ({ target }) => target.value && code.run(target.value));
part("tools").addEventListener("mousedown", (event) => event.preventDefault()); // a phone's keyboard stays up
part("to-reference").addEventListener("click", showView);
document.addEventListener("code-error", ({ detail }) => mark(detail));
document.addEventListener("refreshed", markReported);
for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, followOtherTabs);
addEventListener("beforeunload", (event) => isKept || event.preventDefault());

if (version) drafts.forgetSent(offered.value);
if ("refused" in root.dataset) {
  openRefused();
} else {
  if (gameMenu && !address.searchParams.has("game")) takeGameOfLatestDraft();
  openDraft();
}
markReported();
loadCode();
