// Asks for the review of the game that the replay shows, and ties its marks to the replay.
import { ask, element, showProblem } from "./board.js";
import { bringIntoView, showPlace } from "./replay.js";
import { fragmentOf, placeWith } from "./replay/places.js";
import { drawPlot, percent } from "./review-plot.js";

const POLL_MS = 400;
const SLOWEST_POLL_MS = 4000;
const ROWS_OF_FIGURES = 20;

const root = document.getElementById("review");
const replay = document.getElementById("replay");
const part = (name) => document.getElementById(`review-${name}`);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isOwnGame = "url" in root.dataset;

let game = null;
let marks = [];
let moveCursor = null;
let latestLoad = 0;

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const points = (cost) => counted(cost >= 10 ? Math.round(cost) : Number(cost.toPrecision(2)), "point");
const swing = (share) => counted(Math.abs(Math.round(share * 100)), "percentage point");
const moveShown = () => Number(replay.dataset.move);

function leadingTo(parts) {
  const place = placeWith({ game: Number(game), ...parts });
  return { place, href: fragmentOf(place) };
}

function marksOf({ seat, findings }) {
  const mistakes = findings.mistakes.map(({ move, played, better, cost, habit, advice }) => ({
    kind: "mistake", sign: "?", move, cost,
    ...leadingTo({ move, seat }),
    text: `Move ${move}: a mistake that cost ${points(cost)}. Played: ${played}. Better: ${better}.`,
    more: `The habit: ${habit}. ${advice}`,
  }));
  const cards = (findings.plot?.cards ?? []).map(({ move, swing: share, what }) => ({
    kind: share > 0 ? "lucky" : "unlucky", sign: share > 0 ? "▲" : "▼", move,
    ...leadingTo({ move }),
    text: `${move ? `Move ${move}` : "The deal"}: ${share > 0 ? "good luck, which raised" : "bad luck, which lowered"} the chance to win by ${swing(share)}.`,
    more: what,
  }));
  return [...mistakes, ...cards].sort((a, b) => a.move - b.move);
}

function summary({ name, findings }) {
  const { decisions, unclear, mistake_count: count, mistakes, plot } = findings;
  const who = isOwnGame ? "You" : name;
  return [
    count
      ? `${who} made ${counted(count, "mistake")} in ${counted(decisions, "decision")}, at a cost of about ${points(findings.cost)}.`
      : `${who} made ${counted(decisions, "decision")}, and no mistake that the review is sure of.`,
    count > mistakes.length && `The ${mistakes.length} costliest are listed.`,
    unclear && `The review cannot tell about ${counted(unclear, "decision")}.`,
    findings.method === "sampling" && "In this game the review judges a move by playing on from it at random, which finds only plain mistakes.",
    findings.fault_move && `After the fault at move ${findings.fault_move} a stand-in played, whose moves are not graded.`,
    findings.stopped_at && `There was no time to grade the moves from ${findings.stopped_at} on.`,
    plot && `In all, the cards ${plot.luck < 0 ? "lowered" : "raised"} the chance to win by ${swing(plot.luck)}.`,
  ].filter(Boolean).join(" ");
}

function sign(mark) {
  return Object.assign(element("span", `mark ${mark.kind}`, mark.sign), { ariaHidden: "true" });
}

function listed(mark) {
  const item = element("li");
  item.append(sign(mark), Object.assign(element("a", "", mark.text), { href: mark.href }), element("small", "quiet", mark.more));
  return item;
}

function figures(chances) {
  const every = Math.ceil(chances.length / ROWS_OF_FIGURES);
  return chances.filter((_, index) => index % every === 0 || index === chances.length - 1).map(([move, chance]) => {
    const row = element("tr");
    row.append(element("td", "n", move), element("td", "n", percent(chance)));
    return row;
  });
}

function showFindings(review) {
  const { plot } = review.findings;
  marks = marksOf(review);
  part("figure").hidden = part("figures").hidden = !plot;
  moveCursor = plot && drawPlot(part("plot"), review.findings, marks);
  part("caption").textContent = isOwnGame ? "Your chance to win" : `The chance that ${review.name} wins`;
  part("no-plot").hidden = Boolean(plot);
  part("rows").replaceChildren(...figures(plot?.chances ?? []));
  part("list").replaceChildren(...marks.map(listed));
  part("marks").hidden = part("note").hidden = !marks.length;
  part("marks").open ||= !plot;
  showMove();
}

const WORDS = {
  loading: "",
  none: `A review shows the mistakes${"luck" in root.dataset ? " and the luck" : ""} in this game.`,
  waiting: "A worker will review the game. Most take a few seconds, and some a minute.",
  failed: "The arena could not review this game. If it fails again, tell its operator.",
};

function show(review) {
  const { top } = replay.getBoundingClientRect();
  const text = review.findings ? summary(review) : WORDS[review.status];
  if (part("summary").textContent !== text) part("summary").textContent = text; // or each poll is read aloud
  part("summary").classList.toggle("quiet", !review.findings);
  part("ask").hidden = !["none", "failed"].includes(review.status);
  part("body").hidden = part("note").hidden = !review.findings;
  marks = [];
  if (review.findings) showFindings(review);
  root.dataset.status = review.status;
  // A review that stands above the replay must not push it off the screen.
  if (replay.contains(document.activeElement)) scrollBy(0, replay.getBoundingClientRect().top - top);
}

function showMove() {
  const here = marks.filter((mark) => mark.move === moveShown());
  moveCursor?.(moveShown());
  part("said").replaceChildren(...here.flatMap((mark) => [sign(mark), ` ${mark.text} `]));
}

// Reads the review, or asks for it, and follows it until it is made or another is wanted.
async function load(method) {
  const asked = ++latestLoad;
  const url = root.dataset.url ?? `${root.dataset.games}${game}/reviews/${part("seat").value}/`;
  show({ status: "loading" });
  for (let wait = POLL_MS; asked === latestLoad; wait = Math.min(wait * 1.4, SLOWEST_POLL_MS)) {
    const { review, error } = await ask(url, { method }).then((review) => ({ review }), (error) => ({ error }));
    if (asked !== latestLoad) return;
    showProblem(part("problem"), error);
    // While it waits, a server that is restarting is worth another try. A refusal is not.
    const isPassing = root.dataset.status === "waiting" && !(error?.status < 500);
    if (review || !isPassing) show(review ?? { status: "none" });
    if (root.dataset.status !== "waiting") return;
    method = "GET";
    await sleep(wait);
  }
}

// Seats rotate between games, so the review stays with the bot, not with the seat.
function chooseSeat(linkedSeat) {
  const names = JSON.parse(replay.dataset.names);
  const wanted = names[linkedSeat] ?? part("seat").selectedOptions[0]?.dataset.name ?? root.dataset.own;
  part("seat").replaceChildren(...names.map((name, seat) => {
    const option = new Option(`The moves of ${name}`, seat, false, name === wanted);
    option.dataset.name = name;
    return option;
  }));
  part("seat").hidden = isOwnGame;
}

function followReplay() {
  if (replay.dataset.game === game) return showMove();
  const link = new URLSearchParams(game === null ? location.hash.slice(1) : "");
  game = replay.dataset.game;
  chooseSeat(link.get("seat"));
  load(isOwnGame || link.has("review") ? "POST" : "GET");
}

function goTo(mark) {
  if (mark) showPlace(mark.place);
}

function returnToSummary() {
  part("summary").focus({ preventScroll: true });
  part("summary").scrollIntoView();
}

document.getElementById("replay-note").append(part("note"));
part("ask").addEventListener("click", () => {
  part("summary").focus({ preventScroll: true }); // as the button is about to go
  load("POST");
});
part("seat").addEventListener("change", () => load("GET"));
part("back").addEventListener("click", () => goTo(marks.findLast((mark) => mark.move < moveShown())));
part("forward").addEventListener("click", () => goTo(marks.find((mark) => mark.move > moveShown())));
part("return").addEventListener("click", returnToSummary);
root.addEventListener("click", (event) => {
  // After the browser has followed the link, which takes the focus away.
  if (event.target.closest('a[href^="#"]')) setTimeout(bringIntoView);
});
replay.addEventListener("shown", followReplay);
if (replay.dataset.game) followReplay();
