// A replay's controls. They load a game and move through it, and replay/stage.js draws it.
// After each move the `#replay` element has `data-game`, `data-move` and `data-names`, and a "shown" event.
import { ask, showProblem } from "./board.js";
import { followAddress, fragmentOf, frameAt, placeWith, pointOf, readPlace } from "./replay/places.js";
import { drawMoment, part, setStage } from "./replay/stage.js";

const MOVE_MS = 1000;
const SPEEDS = [1, 2, 4, 0.5];
const MOST_ROTATIONS = 8;

const root = document.getElementById("replay");
const isEmbedded = "embedded" in root.dataset;
const hasAddress = !isEmbedded && Boolean(root.dataset.games);

let source = null; // asks the server for a game, given its number and a query
let shown = []; // the chosen game first, then any others of its deal
let showsRotations = false;
let at = 0;
let speed = SPEEDS[0];
let timer = null;
let latestLoad = 0;

const frames = () => shown[0].film.frames;
const namesIn = (game) => shown[0].games[game - 1].names;
const placeShown = () => ({ game: shown[0].game, seat: shown[0].seat, rotations: showsRotations, ...pointOf(frames(), at) });

// Loading

// Shows a game of `gamesUrl`, which answers as a match's `games/` route does.
export function openReplay(gamesUrl, place = {}) {
  root.hidden = false;
  if (gamesUrl === root.dataset.games && shown.length) return showPlace(place);
  root.dataset.games = gamesUrl;
  return openSource((game, query) => ask(`${gamesUrl}${game}/?${new URLSearchParams(query)}`), place);
}

// Shows a game that `askForGame(number, query)` fetches. Gives the server's answer, unless it is not shown.
export async function openSource(askForGame, place = {}) {
  closeReplay();
  source = askForGame;
  return (await load(placeWith(place))) && shown[0];
}

export function closeReplay(problem = null) {
  pause();
  latestLoad++;
  shown = [];
  part("body").hidden = true;
  showProblem(part("problem"), problem);
}

// Goes to another place of the same match, as a control does.
export async function showPlace(place) {
  if (await load(placeWith(place))) rememberPlace();
}

// Says whether the place is now shown.
async function load(place) {
  const asked = ++latestLoad;
  pause();
  const { games, error } = await fetchGames(place).then((games) => ({ games }), (error) => ({ error }));
  if (asked !== latestLoad) return false;
  if (error) {
    // A mistyped link still leads to the match.
    const hasWayOut = !shown.length && error.status < 500 && (place.game !== 1 || place.seat !== null);
    if (hasWayOut) await load(placeWith({}));
    else if (shown.length) fillMenus();
    showProblem(part("problem"), error);
    return false;
  }
  pause(); // in case Play was pressed meanwhile
  showProblem(part("problem"), null);
  part("body").hidden = false;
  if (games.length !== shown.length || games[0] !== shown[0]) setStage(games);
  [shown, showsRotations] = [games, place.rotations];
  fillMenus();
  draw(frameAt(frames(), place));
  return true;
}

async function fetchGames({ game, seat, rotations }) {
  const fetchGame = async (number) =>
    shown.find((each) => each.game === number && each.seat === seat) ??
    { game: number, seat, ...(await source(number, seat === null ? {} : { seat })) };
  const chosen = await fetchGame(game);
  const others = rotations ? rotationsOf(chosen).slice(0, MOST_ROTATIONS - 1) : [];
  return [chosen, ...(await Promise.all(others.map(fetchGame)))];
}

// The numbers of the other games with the same deal.
function rotationsOf({ games, game }) {
  return games.flatMap(({ deal }, index) => (deal === games[game - 1].deal && index + 1 !== game ? [index + 1] : []));
}

function fillMenus() {
  const { games, game, seat } = shown[0];
  part("game").replaceChildren(...games.map(({ deal }, index) => new Option(`Game ${index + 1}, deal ${deal}`, index + 1)));
  part("game").value = game;
  part("game").hidden = games.length === 1;
  const seats = namesIn(game).map((name, index) => new Option(`What ${name === "You" ? "you" : name} knew`, index));
  part("seat").replaceChildren(new Option("Everything face up", ""), ...seats);
  part("seat").value = seat ?? "";
  part("rotations").checked = showsRotations;
  part("rotations").closest("label").hidden = !rotationsOf(shown[0]).length;
  part("slider").max = frames().length - 1;
}

// Moving through a game

function draw(index) {
  at = Math.max(0, Math.min(index, frames().length - 1));
  const { round, move } = frames()[at];
  const position = `Round ${round}, move ${move} of ${frames().at(-1).move}`;
  part("slider").value = at;
  part("slider").ariaValueText = part("position").textContent = position;
  Object.assign(part("link"), { href: fragmentOf(placeShown()), textContent: "Link to this move" });
  const { game } = shown[0];
  Object.assign(root.dataset, { game, move, names: JSON.stringify(namesIn(game)) });
  root.dispatchEvent(new Event("shown"));
  drawMoment(at);
}

function goTo(index) {
  pause();
  draw(index);
  rememberPlace();
}

// It waits at each round's scores, so that they can be read.
function playOn() {
  goTo(at + 1);
  if (!frames()[at].result && at < frames().length - 1) playAfterThisMove();
}

function playAfterThisMove() {
  timer = setTimeout(playOn, MOVE_MS / speed);
  part("play").textContent = "Pause";
}

function pause() {
  clearTimeout(timer);
  timer = null;
  part("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  if (at < frames().length - 1) return playOn();
  goTo(0);
  playAfterThisMove();
}

function changeSpeed() {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  part("pace").textContent = `${speed}×`;
}

const startOfRound = (round) => frameAt(frames(), { move: 0, round });

const steps = {
  first: () => 0,
  "round-back": () => startOfRound(frames()[Math.max(at - 1, 0)].round),
  back: () => at - 1,
  forward: () => at + 1,
  "round-forward": () => startOfRound(frames()[at].round + 1),
  last: () => frames().length,
};
const keys = { Home: "first", PageUp: "round-back", ArrowLeft: "back", ArrowRight: "forward", PageDown: "round-forward", End: "last" };

function takeKey(event) {
  const { key, target } = event;
  // The other keys scroll the page, so they are taken only while the replay has the focus.
  const isForReplay = root.contains(target) || (!isEmbedded && target === document.body && key.startsWith("Arrow"));
  if (!isForReplay || !shown.length || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.matches("select, pre") || (key.startsWith("Arrow") && target.matches(".seats, #replay-totals"))) return;
  if (key in keys) goTo(steps[keys[key]]());
  else if (key === " " && !target.matches("button, input[type=checkbox]")) playOrPause();
  else if (!(key === "Enter" && target.matches("input"))) return; // which would send a form around the replay
  event.preventDefault();
}

// Seats rotate between games, so the point of view stays with the bot, not with the seat.
function changeGame(game) {
  const seat = namesIn(game).indexOf(namesIn(shown[0].game)[shown[0].seat]);
  showPlace({ game, seat: seat < 0 ? null : seat, rotations: showsRotations });
}

// The address

export function bringIntoView() {
  root.focus({ preventScroll: true });
  root.scrollIntoView();
}

async function openLink(place) {
  await load(placeWith(place));
  if (place) bringIntoView();
}

// Without a clipboard, as over plain HTTP, it is an ordinary link.
function copyLink(event) {
  if (!navigator.clipboard || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  pause();
  const link = part("link");
  navigator.clipboard.writeText(link.href).then(() => (link.textContent = "Link copied"), () => location.replace(link.href));
}

const writeAddress = hasAddress ? followAddress(openLink) : null;
const rememberPlace = () => writeAddress?.(placeShown());

for (const [name, step] of Object.entries(steps)) part(name).addEventListener("click", () => goTo(step()));
part("play").addEventListener("click", playOrPause);
part("speed").addEventListener("click", changeSpeed);
part("slider").addEventListener("input", () => goTo(part("slider").valueAsNumber));
part("moves").addEventListener("click", (event) => {
  const item = event.target.closest("[data-frame]");
  if (item) goTo(Number(item.dataset.frame));
});
// A row of seats that had the focus would take the arrows, to scroll.
part("tables").addEventListener("click", () => root.focus({ preventScroll: true }));
part("game").addEventListener("change", (event) => changeGame(Number(event.target.value)));
part("seat").addEventListener("change", ({ target }) => showPlace({ ...placeShown(), seat: target.value ? Number(target.value) : null }));
part("rotations").addEventListener("change", ({ target }) => showPlace({ ...placeShown(), rotations: target.checked }));
part("link").addEventListener("click", copyLink);
document.addEventListener("keydown", takeKey);

if (hasAddress) {
  const place = readPlace(location.hash);
  openReplay(root.dataset.games, place).then(() => place && bringIntoView());
}
