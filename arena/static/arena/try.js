// Try: has the arena play the editor's code, and shows the result, the console and a replay.
import { ask, element } from "./board.js";
import { closeReplay, openReplay } from "./replay.js";

const QUICK_POLL_MS = 200;
const SLOW_POLL_MS = 1000; // once it has taken longer than a try does on an idle arena
const QUICK_POLLS = 30;

const root = document.getElementById("try");
const part = (name) => document.getElementById(`try-${name}`);
const replay = document.getElementById("replay");
const source = root.closest("form").querySelector("textarea[name=source]");
const gameMenu = root.closest("form").querySelector("select[name=game]");
const opponents = JSON.parse(part("opponents").textContent);

let game = null;
let running = null; // the request whose answer is awaited
let shown = null; // the last try that was played

// The editor may choose a game without an event, as when it brings back a draft.
function followGame() {
  const chosen = gameMenu?.value ?? root.dataset.gameName;
  if (chosen === game) return;
  [game, running, shown] = [chosen, null, null];
  const names = opponents[game] ?? [];
  const before = part("opponent").value;
  part("opponent").replaceChildren(...names.map((name) => new Option(name, name, false, name === before)));
  for (const name of ["same-label", "summary", "result"]) part(name).hidden = true;
  part("about").hidden = false;
}

function say(text, look = "") {
  const summary = part("summary");
  if (summary.textContent !== text) summary.textContent = text; // or a screen reader would repeat it
  summary.className = `try-summary ${look}`;
  summary.hidden = false;
}

function markLine(line, message, goThere = false) {
  document.dispatchEvent(new CustomEvent("code-error", { detail: line ? { line, message, goThere } : null }));
}

async function run() {
  followGame();
  const request = { source: source.value, opponent: part("opponent").value || undefined };
  if (!root.dataset.inContest) request.game = game;
  if (shown && part("same").checked) request.same_deals_as = shown.id;
  const body = JSON.stringify(request);
  if (running?.body === body) return; // a double click
  const mine = (running = { body });
  // A line's number means nothing once the code has been edited.
  const mark = (line, message) => source.value === request.source && markLine(line, message);
  markLine(null);
  part("about").hidden = part("result").hidden = true;
  say("Starting…");
  part("summary").scrollIntoView({ block: "nearest" });
  try {
    const report = await played(body, () => running === mine);
    if (running !== mine) return;
    show(report);
    if (report.fault) mark(report.fault.line, report.fault.message);
  } catch (error) {
    if (running !== mine) return;
    if (error.status === 409 && request.same_deals_as) { // as on a page that was left open for a day
      [shown, running] = [null, null];
      return run();
    }
    say(error.message, "refused");
    const [, line, message] = error.message.match(/^bot\.py, line (\d+): (.*)/s) ?? [];
    if (line) mark(Number(line), message);
  } finally {
    if (running === mine) running = null;
  }
}

// Starts a try, and gives its report once it is no longer waiting or wanted.
async function played(body, isWanted) {
  const headers = { "Content-Type": "application/json" };
  let report = await ask(root.dataset.inContest ?? root.dataset.tryouts, { method: "POST", headers, body });
  for (let polls = 0; report.status === "waiting" && isWanted(); polls++) {
    say(report.summary);
    await new Promise((resume) => setTimeout(resume, polls < QUICK_POLLS ? QUICK_POLL_MS : SLOW_POLL_MS));
    report = await ask(`${root.dataset.tryouts}${report.id}/`);
  }
  return report;
}

function show(report) {
  if (report.status !== "finished") return say(report.summary, "refused");
  const { fault, result } = report;
  shown = report;
  say(report.summary, fault ? "error" : result.low > result.even_share ? "ahead" : result.high < result.even_share ? "behind" : "");
  part("same-label").hidden = part("result").hidden = false;
  part("result").open = true; // it folds away, to bring the game's API and Upload back into reach
  showFault(fault);
  part("notes").replaceChildren(...report.notes.map((note) => element("p", "", note)));
  part("figures").textContent = result ? figures(report) : "";
  part("games").replaceChildren(...report.games.map((each, index) => gameButton(each, index + 1)));
  part("choose").hidden = part("games").hidden = report.games.length < 2;
  showConsole(report);
  part("result-title").textContent = report.games.length ? "Details and replay" : "Details";
  if (report.games.length) return watch(fault?.game ?? 1);
  closeReplay();
  replay.hidden = true;
}

function showFault(fault) {
  part("fault").hidden = !fault;
  if (!fault) return;
  // The message may end in a hint, which the traceback lacks.
  const lacking = fault.traceback.includes(fault.message) ? "" : fault.message;
  part("traceback").textContent = `${fault.traceback}${lacking}`.trimEnd();
  part("traceback").scrollTop = part("traceback").scrollHeight;
  part("line").hidden = !fault.line;
  part("line").textContent = `Show line ${fault.line}`;
}

function figures({ result, opponent, time_limit: limit }) {
  const [own, theirs] = [result.mean_score, result.opponent_mean_score].map((score) => score.toFixed(1));
  const took = result.cpu_seconds < 0.01 ? "under 0.01" : result.cpu_seconds.toFixed(2);
  return `Its mean score was ${own}, and ${opponent}'s ${theirs}. Its slowest game took ${took} s of the ${limit} s allowed.`;
}

function showConsole({ console: printed, fault }) {
  part("console").open = Boolean(printed);
  part("console-title").textContent = printed ? "Console" : "Console (empty)";
  part("printed").textContent = printed.trimEnd() || "What your bot prints shows here, and in the replay at its move.";
  part("printed").scrollTop = fault ? part("printed").scrollHeight : 0;
}

function gameButton({ win, seat, scores }, number) {
  const word = shown.fault?.game === number ? "fault" : win === 1 ? "won" : win ? "tied" : "lost";
  const button = element("button", word, word[0].toUpperCase());
  const score = word === "fault" ? "" : `, ${scores[seat]} to ${scores.filter((_, other) => other !== seat).join(", ")}`;
  button.type = "button";
  button.title = button.ariaLabel = `Game ${number}: ${word}${score}`;
  button.addEventListener("click", () => watch(number).then(() => replay.scrollIntoView({ block: "nearest" })));
  return button;
}

async function watch(number) {
  markWatched(number);
  const move = shown.fault?.game === number ? shown.fault.move : 0;
  await openReplay(`${root.dataset.tryouts}${shown.id}/games/`, { game: number, move });
}

// Tab stops only at the game that is being watched. The arrows reach the others.
function markWatched(number) {
  [...part("games").children].forEach((button, index) => {
    button.ariaCurrent = String(index + 1 === number);
    button.tabIndex = index + 1 === number ? 0 : -1;
  });
}

part("games").addEventListener("keydown", (event) => {
  const next = { ArrowLeft: event.target.previousElementSibling, ArrowRight: event.target.nextElementSibling }[event.key];
  next?.focus();
});
replay.addEventListener("shown", () => markWatched(Number(replay.dataset.game)));
part("run").addEventListener("click", run);
part("line").addEventListener("click", () => markLine(shown.fault.line, shown.fault.message, true));
gameMenu?.addEventListener("change", followGame);
// On the way down, or the editor would take the keys for a new line.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !root.closest("form").contains(event.target)) return;
  if (root.closest("details:not([open])")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) run();
}, true);
addEventListener("load", followGame);
followGame();
part("controls").hidden = false;
