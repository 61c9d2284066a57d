// A person's game: it asks the server what has happened, shows that, and offers the next choice.
import { ask, drawResult, element, mountTable, showProblem } from "./board.js";
import { ignoreAccidents } from "./play/accidents.js";
import { Choosing } from "./play/choosing.js";
import { button, part, root } from "./play/parts.js";
import { showFaults } from "./play/sheets.js";
import { Story } from "./play/story.js";
import { wantsMotion } from "./table/motion.js";

const POLL_MS = 120;
const SLOWEST_POLL_MS = 2000;
const READING_MS = 600; // after each move of a bot
const HURRIED_MS = 150; // while many are still to be shown
const MANY_MOVES = 5;

const table = mountTable(part("table"));
const story = new Story();
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let scene = null; // the server's latest answer
let choosing = null; // while it is the person's turn
let hasActed = false; // until then, nothing is played out, and the focus is left alone
let isSkipping = false;

// Talking to the server

function post(path, fields) {
  const body = JSON.stringify({ moves: scene.moves, since: scene.moves + 1, ...fields });
  return ask(root.dataset.url + path, { method: "POST", body, headers: { "Content-Type": "application/json" } });
}

// Reads the game until it `isWanted`, through any outage. Gives null if the game is gone.
async function read(isWanted = () => true) {
  let hasFailed = false;
  for (let wait = POLL_MS; ; wait = Math.min(wait * 1.3, SLOWEST_POLL_MS)) {
    try {
      const answer = await ask(`${root.dataset.url}?${scene ? `since=${scene.moves + 1}` : "whole_turn=true"}`);
      if (hasFailed) showProblem(part("problem"), null);
      if (isWanted(answer)) return answer;
    } catch (error) {
      if (error.status === 404) return null;
      hasFailed = true;
      showProblem(part("problem"), error);
    }
    await sleep(wait);
  }
}

// Shows an answer and all that follows it, until the person is to move or the game is over.
async function follow(answer) {
  isSkipping = false;
  while (answer) {
    scene = answer;
    story.add(scene);
    const isNews = (next) => next.moves !== scene.moves || next.status !== "bots_turn";
    const coming = scene.status === "bots_turn" && read(isNews); // the bots think while cards move
    await playFrames();
    if (!coming) break;
    setState("waiting", scene.names.length > 2 ? "The bots are thinking…" : `${scene.names[1 - scene.seat]} is thinking…`);
    answer = await coming;
  }
  if (!answer) setState("failed", "This game is no longer kept.", [part("again")]);
  else if (scene.status === "your_turn") startTurn();
  else if (scene.status === "over") finish();
  else setState("failed", "The arena could not go on with this game.", [part("again")]);
}

// What has happened

function draw(options = {}) {
  const view = { viewer: scene.seat, isPlayer: true, names: scene.names, since: story.marksSince() };
  return table.show(story.film, story.index, { ...view, ...options });
}

async function playFrames() {
  while (story.framesToCome()) {
    const frame = story.advance();
    const isLive = hasActed && !isSkipping && wantsMotion();
    const waits = frame.result && !frame.result.final && !isDismissed(frame.result);
    showFaults(scene, frame.move);
    if (isLive) {
      setState("waiting", "");
      part("skip").hidden = frame.actor === scene.seat;
      await draw();
    } else if (waits || !story.framesToCome()) {
      draw();
    }
    if (waits) await waitAtResult(frame.result);
    else if (isLive && !isSkipping && frame.actor !== scene.seat && story.framesToCome()) {
      await sleep(story.framesToCome() > MANY_MOVES ? HURRIED_MS : READING_MS);
    }
  }
}

// The tab's history remembers which scores have been read, so that a reload shows the same.
const isDismissed = ({ round }) => history.state?.key === scene.key && history.state.round >= round;

async function waitAtResult(result) {
  await new Promise((resolve) => {
    setState("round_over", `Round ${result.round} is over.`, [button("Next round", resolve)]);
    showResult(result);
  });
  history.replaceState({ key: scene.key, round: result.round }, "");
  [hasActed, isSkipping] = [true, false];
  setState("waiting", "");
}

function finish() {
  setState("over", scene.outcome, [part("again"), part("review")]);
  root.classList.toggle("won", scene.ranks[scene.seat] === 1);
  showResult(story.frame.result, scene.ranks);
}

function showResult(result, ranks = null) {
  const drawn = drawResult(result, story.names, { ranks, own: scene.seat });
  part("result").replaceChildren(drawn, element("p", "quiet", ranks ? "" : scene.goal));
  part("result").hidden = false;
  draw(); // in the room that the scores leave
  drawn.querySelector(".own").scrollIntoView({ block: "nearest" });
  part("choices").querySelector("button").setAttribute("aria-describedby", part("result").id);
  keepFocus();
}

// Says what is going on, and offers these controls alone.
function setState(status, prompt, controls = []) {
  root.dataset.status = status;
  root.classList.remove("explaining");
  if (part("prompt").textContent !== prompt) part("prompt").textContent = prompt;
  part("choices").replaceChildren(...controls);
  part("result").hidden = part("skip").hidden = true;
  part("hint").hidden = status !== "your_turn" || choosing.picked.length > 0;
  part("cancel").hidden = status !== "your_turn" || !choosing.picked.length;
}

// The person's turn

function startTurn() {
  choosing = new Choosing(scene.choices);
  takeHint(scene.hint);
  if (scene.hint?.status === "thinking") awaitHint(() => scene);
}

function offer(remark = "") {
  const { hinted, picked } = choosing;
  const buttons = choosing.buttons().map((choice) => {
    const made = button(choice.label, () => choose(choice), picked.length ? "" : "outline");
    if (choice === hinted) made.prepend(Object.assign(element("span", "hint-mark", "✓"), { ariaHidden: "true" }), " ");
    made.classList.toggle("wordy", choice.label.length > 12);
    made.classList.toggle("hinted", choice === hinted);
    return made;
  });
  const about = picked.length ? choosing.about() : "";
  // A hint that names cards says all that is needed, but a button needs the question that it answers.
  const question = hinted?.clicks?.length ? "" : scene.prompt;
  const prompt = picked.length ? about || choosing.nextStep() : `${question}${hinted ? ` Hint: ${hinted.label}.` : ""}`;
  setState("your_turn", `${remark} ${prompt}`.trim(), buttons);
  root.classList.toggle("explaining", Boolean(about));
  const miss = () => offer("Not that card.");
  draw({ toMove: scene.seat, picking: { open: choosing.open(), picked: new Set(picked), hinted: hinted?.clicks, pick, miss } });
  keepFocus();
}

function pick(key) {
  hasActed = true;
  const choice = choosing.pick(key);
  if (choice) choose(choice);
  else offer();
}

function cancel() {
  if (!choosing?.picked.length) return;
  choosing.picked = [];
  offer();
}

function choose(choice) {
  [hasActed, choosing] = [true, null];
  showProblem(part("problem"), null);
  setState("waiting", `${choice.label}…`);
  draw({ toMove: scene.seat });
  post("", { choice: scene.choices.indexOf(choice) }).then(follow, catchUp);
}

// Finds out where the game stands. A move may have arrived although its answer was lost, or been made in another tab.
function catchUp(error = null) {
  choosing = null;
  showProblem(part("problem"), error);
  setState("waiting", "");
  draw();
  read().then(follow);
}

// `request` gives the game with its hint under way. The person may move meanwhile.
async function awaitHint(request) {
  const turn = choosing;
  const isSettled = (answer) => turn !== choosing || answer.hint?.status !== "thinking";
  part("hint").ariaBusy = "true";
  try {
    const first = await request();
    const answer = isSettled(first) ? first : await read(isSettled);
    if (turn === choosing && answer?.moves === scene.moves) takeHint(answer.hint);
    else if (turn === choosing) catchUp();
  } catch (error) {
    if (turn === choosing) catchUp(error);
  }
  part("hint").ariaBusy = null;
}

function takeHint(hint) {
  choosing.hinted = scene.choices[hint?.choice] ?? null;
  offer(hint?.status === "failed" ? "There is no hint for this move." : "");
}

// When the focused control has gone, the focus goes to the likeliest next one.
function keepFocus() {
  const focused = document.activeElement;
  if (!hasActed || !(focused === document.body || focused.matches(".felt, [hidden]"))) return;
  const likeliest = ["button.hinted", ".middle button[data-key]", ".near button", ".felt button", "#play-choices button"];
  likeliest.map((selector) => root.querySelector(selector)).find(Boolean)?.focus({ preventScroll: true });
}

ignoreAccidents();
root.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
part("cancel").addEventListener("click", cancel);
part("skip").addEventListener("click", () => (isSkipping = true));
part("hint").addEventListener("click", () => part("hint").ariaBusy || awaitHint(() => post("hint/")));
read().then(follow);
