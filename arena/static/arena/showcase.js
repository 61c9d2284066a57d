// The game that plays on the home page: the opening of each game in turn.
import { ask, mountTable } from "./board.js";

const MOVE_MS = 1100;
const FIRST_SHOWN = 0.25; // of an opening's frames, since a fresh deal is mostly backs

const part = (name) => document.getElementById(`showcase-${name}`);

function run(showcase) {
  const games = [...document.querySelectorAll("[data-showcase-url]")].map((card) => ({ ...card.dataset }));
  const table = mountTable(part("table"));
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let isPaused = reducedMotion.matches;
  let isInSight = false;
  let turn = -1; // counts the games asked for
  let shown = null; // the game on the table
  let index = 0;
  let timer;

  function draw() {
    const { film, names, match } = shown.opening;
    const frame = film.frames[index];
    table.show(film, index, { viewer: 0, names });
    if (frame.said.length) part("said").textContent = frame.said.join(" ");
    part("link").href = match
      ? `${showcase.dataset.matchUrl.replace("/0/", `/${match}/`)}#game=1&move=${frame.move}&seat=0`
      : shown.playUrl;
  }

  // Sets the timer for the next move, or stops it while nobody is watching.
  function keepTime() {
    clearTimeout(timer);
    const label = isPaused ? "Resume" : "Pause";
    Object.assign(part("pause"), { ariaLabel: label, title: label, className: isPaused ? "paused" : "" });
    if (shown && !isPaused && isInSight && !document.hidden) timer = setTimeout(step, MOVE_MS);
  }

  function step() {
    if (index + 1 === shown.opening.film.frames.length) return showNextGame();
    index += 1;
    draw();
    keepTime();
  }

  // Each game is asked for once in a visit. One that cannot be had is passed over.
  async function showNextGame() {
    clearTimeout(timer);
    for (let left = games.length; left > 0; left--) {
      const asked = ++turn;
      const game = games[asked % games.length];
      game.request ??= ask(game.showcaseUrl).catch(() => null);
      game.opening = await game.request;
      if (asked !== turn) return;
      if (game.opening) return put(game);
    }
    showcase.hidden = true;
  }

  function put(game) {
    const { title, match, film } = game.opening;
    shown = game;
    index = Math.floor(film.frames.length * FIRST_SHOWN);
    part("said").textContent = "";
    part("title").textContent = match ? title : `${title}, a demo`;
    part("link").textContent = match ? "Watch it all" : "Play it";
    part("bar").hidden = false;
    draw();
    keepTime();
  }

  function pause(wanted) {
    isPaused = wanted;
    keepTime();
  }

  part("pause").addEventListener("click", () => pause(!isPaused));
  part("next").addEventListener("click", showNextGame);
  reducedMotion.addEventListener("change", () => pause(reducedMotion.matches));
  document.addEventListener("visibilitychange", keepTime);
  new IntersectionObserver((changes) => {
    isInSight = changes.at(-1).isIntersecting;
    keepTime();
  }).observe(showcase);
  showNextGame();
}

const showcase = document.getElementById("showcase");
if (showcase) run(showcase);
