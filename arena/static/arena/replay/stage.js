// Draws one moment of a replay: the table, the scores, and the words that go with them.
// A `replay` is the server's answer for one game, with that `game`'s number and the `seat` that it is seen from.
import { drawResult, element, mountTable } from "../board.js";

export const part = (name) => document.getElementById(`replay-${name}`);

const billingOf = ({ games, game }) => games[game - 1];
const isLast = (replay, index) => index === replay.film.frames.length - 1;

let replays = []; // the chosen game first, then any others of its deal
let tables = [];
let listed = null; // the first frame in the list of moves

export function setStage(chosen) {
  replays = chosen;
  listed = null;
  part("tables").replaceChildren();
  tables = replays.map(() => {
    const [box, space, caption] = [element("div", "replay-table"), element("div"), element("p", "quiet")];
    box.append(space, caption);
    part("tables").append(box);
    return { ...mountTable(space), caption };
  });
  part("tables").classList.toggle("several", replays.length > 1);
  part("tables").classList.toggle("crowded", billingOf(replays[0]).names.length > 2);
  part("tables").tabIndex = replays.length > 1 ? 0 : -1;
  part("console").hidden = !replays[0].console.length;
}

export function drawMoment(index) {
  const [replay] = replays;
  const frame = replay.film.frames[index];
  // The words first, since the tables fit into the space that they leave.
  part("said").textContent = sentences(replay, index);
  part("said").scrollTop = 0;
  drawTotals(replay, frame);
  drawRoundResult(replay, frame);
  drawConsole(replay, frame);
  drawMoves(replay, index);
  for (const [nth, each] of replays.entries()) {
    const at = nth ? matchingFrame(replay, index, each) : index;
    if (replays.length > 1) tables[nth].caption.textContent = `Game ${each.game}. ${sentences(each, at)}`;
    tables[nth].show(each.film, at, { viewer: each.seat, names: billingOf(each).names });
  }
}

// Rotations differ in length, so another is shown at the same point of the same round.
function matchingFrame(replay, index, other) {
  const { round } = replay.film.frames[index];
  const isOfRound = (frame) => frame.round === round;
  const [start, end] = [other.film.frames.findIndex(isOfRound), other.film.frames.findLastIndex(isOfRound)];
  if (isLast(replay, index) || start < 0) return other.film.frames.length - 1;
  if (replay.film.frames[index].result) return end;
  return Math.min(start + index - replay.film.frames.findIndex(isOfRound), end);
}

function sentences(replay, index) {
  const { said } = replay.film.frames[index];
  if (!isLast(replay, index)) return said.join(" ");
  const { names, scores, ranks } = billingOf(replay);
  const order = [...names.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return [...said, `Final scores: ${order.map((seat) => `${names[seat]} ${scores[seat]}`).join(", ")}.`].join(" ");
}

function drawTotals(replay, { totals, result }) {
  const { names } = billingOf(replay);
  part("totals").hidden = !totals || Boolean(result); // which has them too
  part("totals").replaceChildren(...(totals ?? []).map((total, seat) => {
    const item = element("li");
    item.append(Object.assign(element("span", "", names[seat]), { title: names[seat] }), " ", element("strong", "", total));
    return item;
  }));
}

function drawRoundResult(replay, { result }) {
  const { names, ranks } = billingOf(replay);
  part("result").hidden = !result;
  part("result").replaceChildren(result ? drawResult(result, names, { ranks: result.final ? ranks : null }) : "");
}

function drawConsole(replay, frame) {
  const printed = replay.console.filter((entry) => entry.move === frame.move && (frame.actor !== null || !frame.move));
  const box = part("console");
  box.textContent = printed.map((entry) => `${entry.name}: ${entry.text.trimEnd()}`).join("\n") || "Nothing was printed at this move.";
  box.classList.toggle("quiet", !printed.length);
  box.scrollTop = box.scrollHeight; // where a traceback names its error
}

// Lists the round that is shown. Each item has its frame's index as `data-frame`.
function drawMoves(replay, index) {
  const { frames } = replay.film;
  const list = part("moves");
  const isOfRound = (frame) => frame.round === frames[index].round;
  const first = frames.findIndex(isOfRound);
  if (first !== listed) {
    listed = first;
    list.replaceChildren(...frames.slice(first, frames.findLastIndex(isOfRound) + 1).map((frame, nth) => {
      const item = element("li");
      item.dataset.frame = first + nth;
      item.append(element("span", "n", frame.actor === null ? "" : frame.move), " ", element("span", "", frame.said.join(" ")));
      return item;
    }));
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[index - first];
  item.ariaCurrent = "step";
  // Not scrollIntoView, which would scroll the page too.
  list.scrollTop = item.offsetTop - Math.max(list.clientHeight - item.offsetHeight, 0) / 2;
}
