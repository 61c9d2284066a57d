// A person's game. The server lists the legal choices, each with the cards to click for it.
import { ask, drawTable, element, showProblem } from "./board.js";

const POLL_MS = 150;
const SLOWEST_POLL_MS = 2000;
const FRAME_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 650;

const root = document.getElementById("play");
const part = (name) => document.getElementById(`play-${name}`);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let scene = null;
let picked = [];
const told = new Set();
let hasMoved = false; // until then, the page leaves the keyboard focus alone

const startsWith = (choice, clicks) => clicks.every((key, index) => choice.clicks[index] === key);

function tell(frame) {
  const id = `${frame.move} ${frame.actor}`;
  if (told.has(id)) return false;
  told.add(id);
  part("story").append(element("li", "", frame.said.join(" ")));
  part("story").parentElement.scrollTop = part("story").scrollHeight;
  return true;
}

function button(choice) {
  const made = element("button", "outline", choice.label);
  made.addEventListener("click", () => choose(choice));
  return made;
}

function offerChoices(focusKey) {
  const possible = scene.choices.filter((choice) => startsWith(choice, picked));
  const firstClicks = scene.choices.map((choice) => choice.clicks[0]);
  const nextClicks = possible.map((choice) => choice.clicks[picked.length]);
  const open = new Set([...firstClicks, ...picked, ...nextClicks].filter(Boolean));
  const yourTurn = { ...scene.film.frames.at(-1), actor: scene.seat };
  part("table").replaceChildren(drawTable(scene.film, yourTurn, { open, picked: new Set(picked), pick }));
  const buttons = possible.filter((choice) => !choice.clicks.length || (choice.confirm && picked.length));
  part("choices").replaceChildren(...buttons.map(button));
  part("prompt").textContent = scene.prompt;
  const sameCard = [...part("table").querySelectorAll("button")].find((card) => card.dataset.key === focusKey);
  if (focusKey || hasMoved) (sameCard ?? root.querySelector("button"))?.focus({ preventScroll: true });
}

function pick(key) {
  const continues = scene.choices.some((choice) => startsWith(choice, [...picked, key]));
  if (picked.includes(key)) picked = picked.slice(0, picked.indexOf(key));
  else picked = continues ? [...picked, key] : [key];
  const possible = scene.choices.filter((choice) => startsWith(choice, picked));
  const [only] = possible;
  if (picked.length && possible.length === 1 && !only.confirm && only.clicks.length === picked.length) choose(only);
  else offerChoices(key);
}

function choose(choice) {
  hasMoved = true;
  const body = JSON.stringify({ moves: scene.moves, choice: scene.choices.indexOf(choice) });
  follow({ method: "POST", body, headers: { "Content-Type": "application/json" } });
}

function finish() {
  const { names, scores, outcome } = scene;
  if (scene.status === "failed") {
    part("prompt").textContent = "The arena could not go on with this game. Start a new one.";
  } else {
    part("prompt").textContent = `${outcome} Final scores: ${names.map((name, s) => `${name} ${scores[s]}`).join(", ")}.`;
    part("review").hidden = false;
  }
  document.getElementById("new-game").open = true;
}

// Sends a move, if there is one, and shows what follows until it is the player's turn again.
async function follow(move = {}) {
  root.dataset.status = "waiting";
  picked = [];
  part("choices").replaceChildren();
  if (scene) part("prompt").textContent = "Playing on.";
  if (scene) part("table").replaceChildren(drawTable(scene.film, scene.film.frames.at(-1)));
  showProblem(part("problem"), null);
  for (let wait = POLL_MS, request = move; ; request = {}, wait = Math.min(wait * 1.3, SLOWEST_POLL_MS)) {
    try {
      scene = await ask(root.dataset.url, request);
      if (!move.method || request === move) showProblem(part("problem"), null);
      await showFrames();
      if (scene.status !== "bots_turn") break;
      part("prompt").textContent = "The bots are thinking.";
    } catch (error) {
      showProblem(part("problem"), error);
      if (error.status === 404) return;
    }
    await sleep(wait);
  }
  if (scene.status === "your_turn") offerChoices();
  else finish();
  root.dataset.status = scene.status;
}

async function showFrames() {
  const { frames } = scene.film;
  for (const [index, frame] of frames.entries()) {
    if (!tell(frame)) continue;
    part("table").replaceChildren(drawTable(scene.film, frame));
    const next = frames[index + 1];
    if (next && hasMoved) await sleep(FRAME_MS * (next.round > frame.round ? 3 : 1));
  }
}

follow();
