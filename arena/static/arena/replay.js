// Plays back a match's games, or a log that is dropped on the page.
import { ask, drawTable, element, showProblem } from "./board.js";

const FRAME_MS = 600;

const root = document.getElementById("replay");
const part = (name) => document.getElementById(`replay-${name}`);

const isEmbedded = "embedded" in root.dataset;

let log = null; // the dropped file, where there is no match
let shown = []; // the chosen game first, then any others of its deal
let at = 0;
let timer = null;
let latestLoad = 0;

const frames = () => shown[0].film.frames;

async function fetchGame(game, seat) {
  const query = new URLSearchParams(seat === "" ? {} : { seat });
  if (!log) return { game, ...(await ask(`${root.dataset.games}${game}/?${query}`)) };
  const body = new FormData();
  for (const [name, value] of [...query, ["game", game], ["file", log]]) body.set(name, value);
  return { game, ...(await ask(root.dataset.logs, { method: "POST", body })) };
}

async function load(game, seat, move) {
  const asked = ++latestLoad;
  try {
    const chosen = await fetchGame(game, seat);
    const deal = chosen.games[game - 1].deal;
    const others = chosen.games
      .map((billing, index) => (billing.deal === deal ? index + 1 : game))
      .filter((number) => number !== game && part("rotations").checked);
    const all = [chosen, ...(await Promise.all(others.slice(0, 7).map((number) => fetchGame(number, seat))))];
    if (asked !== latestLoad) return;
    shown = all;
    fillMenus(game, seat);
    part("body").hidden = false;
    showProblem(part("problem"), null);
    const found = frames().findIndex((frame) => frame.move >= move);
    goTo(found < 0 ? frames().length : found, false);
  } catch (error) {
    showProblem(part("problem"), error);
  }
}

function fillMenus(game, seat) {
  const { games } = shown[0];
  part("game").replaceChildren(...games.map((billing, index) => new Option(`Game ${index + 1}, deal ${billing.deal}`, index + 1)));
  part("game").value = game;
  const seats = games[game - 1].names.map((name, index) => new Option(`What ${name} knew`, index));
  part("seat").replaceChildren(new Option("Everything face up", ""), ...seats);
  part("seat").value = seat;
  part("slider").max = frames().length - 1;
}

// Rotations differ in length, so another is shown at the same point of the same round.
function matchingFrame(animation) {
  const { round } = frames()[at];
  const offset = at - frames().findIndex((frame) => frame.round === round);
  const same = animation.frames.filter((frame) => frame.round === round);
  return at === frames().length - 1 || !same.length ? animation.frames.at(-1) : same[Math.min(offset, same.length - 1)];
}

function result({ games, game }) {
  const { names, scores, ranks } = games[game - 1];
  const order = names.map((_, seat) => seat).sort((a, b) => ranks[a] - ranks[b]);
  return `Final scores: ${order.map((seat) => `${names[seat]} ${scores[seat]}`).join(", ")}.`;
}

function sentences(replay, frame) {
  return [...frame.said, ...(frame === replay.film.frames.at(-1) ? [result(replay)] : [])].join(" ");
}

function goTo(index, remember = true) {
  at = Math.max(0, Math.min(index, frames().length - 1));
  const frame = frames()[at];
  const position = `Round ${frame.round}, move ${frame.move} of ${frames().at(-1).move}`;
  part("slider").value = at;
  part("slider").setAttribute("aria-valuetext", position);
  part("position").textContent = position;
  part("said").textContent = sentences(shown[0], frame);
  part("tables").classList.toggle("columns", shown.length > 1);
  part("tables").replaceChildren(...shown.map((replay, index) => drawGame(replay, index ? matchingFrame(replay.film) : frame)));

  const printed = shown[0].console.filter((entry) => entry.move === frame.move && frame.actor !== null);
  part("console").hidden = !printed.length;
  part("console").textContent = printed.map((entry) => `${entry.name}: ${entry.text.trimEnd()}`).join("\n");

  const place = new URLSearchParams({ game: shown[0].game, move: frame.move });
  if (part("seat").value) place.set("seat", part("seat").value);
  part("link").href = `#${place}`;
  if (remember && !log && !isEmbedded && !timer) history.replaceState(null, "", `#${place}`);
  if (at === frames().length - 1) pause();

  // For the review, which follows the replay.
  const { game, games } = shown[0];
  Object.assign(root.dataset, { game, move: frame.move, names: JSON.stringify(games[game - 1].names) });
  root.dispatchEvent(new Event("shown"));
}

function drawGame(replay, frame) {
  const box = element("div");
  box.append(drawTable(replay.film, frame));
  if (shown.length > 1) box.append(element("p", "quiet", `Game ${replay.game}. ${sentences(replay, frame)}`));
  return box;
}

function pause() {
  clearInterval(timer);
  timer = null;
  part("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  if (at === frames().length - 1) goTo(0);
  timer = setInterval(() => goTo(at + 1), FRAME_MS);
  part("play").textContent = "Pause";
}

function startOfRound(round) {
  const found = frames().findIndex((frame) => frame.round >= round);
  return found < 0 ? frames().length : found;
}

const steps = {
  first: () => 0,
  "round-back": () => startOfRound(frames()[Math.max(at - 1, 0)].round),
  back: () => at - 1,
  forward: () => at + 1,
  "round-forward": () => startOfRound(frames()[at].round + 1),
  last: () => frames().length,
};
const keys = { Home: "first", PageUp: "round-back", ArrowLeft: "back", ArrowRight: "forward", PageDown: "round-forward", End: "last" };

function step(name) {
  pause();
  goTo(steps[name]());
}

function loadFromAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  const number = (name, otherwise) => Math.max(parseInt(place.get(name), 10) || otherwise, otherwise);
  if (place.has("game")) root.scrollIntoView();
  load(number("game", 1), place.get("seat") ?? "", number("move", 0));
}

// Shows a game of `gamesUrl`, which answers as a match's `games/` route does.
export function openReplay(gamesUrl, { game = 1, move = 0 } = {}) {
  pause();
  root.dataset.games = gamesUrl;
  root.hidden = false;
  return load(game, "", move);
}

function watch(file) {
  pause();
  log = file;
  part("body").hidden = true;
  load(1, "", 0);
}

for (const name of Object.keys(steps)) part(name).addEventListener("click", () => step(name));
part("play").addEventListener("click", playOrPause);
part("slider").addEventListener("input", () => {
  pause();
  goTo(part("slider").valueAsNumber);
});
part("game").addEventListener("change", () => load(Number(part("game").value), "", 0));
for (const name of ["seat", "rotations"]) {
  part(name).addEventListener("change", () => load(shown[0].game, part("seat").value, frames()[at].move));
}
document.addEventListener("keydown", (event) => {
  // The other keys scroll the page, so they are taken only while the replay has the focus.
  if (!root.contains(event.target) && !(!isEmbedded && event.target === document.body && event.key.startsWith("Arrow"))) return;
  if (!shown.length || event.target.matches("select, pre") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in keys) step(keys[event.key]);
  else if (event.key === " " && !event.target.matches("button, input[type=checkbox]")) playOrPause();
  else return;
  event.preventDefault();
});

if (isEmbedded) {
  part("link").hidden = true;
} else if (root.dataset.games) {
  addEventListener("hashchange", loadFromAddress);
  loadFromAddress();
} else {
  part("link").hidden = true;
  document.getElementById("log").addEventListener("change", (event) => event.target.files[0] && watch(event.target.files[0]));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files[0]) watch(event.dataTransfer.files[0]);
  });
}
