// Draws a seat's chance to win. Its marks are links, so they work by keyboard and are read aloud.
import { element } from "./board.js";

const MOST_MISTAKES = 8; // the list has them all
const MARK_PIXELS = 25;

export const percent = (share) => `${Math.round(share * 100)}%`;

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function describe(chances) {
  const at = ([move, chance]) => `${percent(chance)} at move ${move}`;
  const byChance = chances.slice(0, -1).sort((a, b) => a[1] - b[1]);
  const extremes = byChance.length ? ` Before the end it is lowest with ${at(byChance[0])}, and highest with ${at(byChance.at(-1))}.` : "";
  return `The chance to win starts at ${percent(chances[0][1])} and ends at ${percent(chances.at(-1)[1])}.${extremes}`;
}

function drawLine(chances, moves) {
  const points = chances.map(([move, chance]) => `${move},${1 - chance}`).join(" ");
  const svg = shape("svg", { viewBox: `0 0 ${moves} 1`, preserveAspectRatio: "none", role: "img", "aria-label": describe(chances) });
  svg.append(
    shape("polygon", { points: `0,1 ${points} ${moves},1` }),
    shape("line", { x1: 0, x2: moves, y1: 0.5, y2: 0.5 }),
    shape("polyline", { points }),
  );
  return svg;
}

function scale(className, labels) {
  const made = element("div", className);
  made.setAttribute("aria-hidden", "true");
  made.append(...labels.map((label) => element("span", "", label)));
  return made;
}

// The costliest mistakes, less any that would hide a costlier one.
function mistakesThatFit(marks, pixelsPerMove) {
  const chosen = [];
  for (const mark of marks.filter(({ kind }) => kind === "mistake").sort((a, b) => b.cost - a.cost).slice(0, MOST_MISTAKES)) {
    if (chosen.every(({ move }) => Math.abs(move - mark.move) * pixelsPerMove >= MARK_PIXELS)) chosen.push(mark);
  }
  return chosen;
}

// `box` must be showing. `marks` are in the order of play. Returns a function that moves the cursor to a move.
export function drawPlot(box, { plot, moves }, marks) {
  const chanceAt = new Map(plot.chances);
  const place = (move) => `${(100 * move) / moves}%`;
  const cursor = element("div", "cursor");
  const field = element("div", "field-of-play");
  box.replaceChildren(scale("chances", ["100%", "50%", "0%"]), field, scale("moves", ["The deal", `Move ${moves}`]));
  const fitting = mistakesThatFit(marks, field.clientWidth / moves);
  const links = marks.filter((mark) => mark.kind !== "mistake" || fitting.includes(mark)).map((mark) => {
    const link = element("a", `mark ${mark.kind}`, mark.sign);
    Object.assign(link, { href: mark.href, title: mark.text, ariaLabel: mark.text });
    link.style.setProperty("left", place(mark.move));
    link.style.setProperty("--chance", chanceAt.get(mark.move));
    return link;
  });
  field.append(drawLine(plot.chances, moves), cursor, ...links);
  return (move) => cursor.style.setProperty("left", place(move));
}
