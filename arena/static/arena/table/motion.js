// Moves and turns cards. The table is already drawn as it will be, and copies fly above it.
import { faceOf, spotsOf } from "./changes.js";
import { drawFace } from "./drawing.js";

const MOVE_MS = 420;
const PAN_MS = 200;
const DEAL_MS = 500;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

// By place, each card's element and where it lies on the felt.
export function measure(felt) {
  const origin = felt.getBoundingClientRect();
  return new Map([...felt.querySelectorAll("[data-place]")].map((card) => {
    const { left, top, width, height } = card.getBoundingClientRect();
    return [card.dataset.place, { card, x: left - origin.left, y: top - origin.top, width, height }];
  }));
}

// Every card that a seat holds, as coming from the first face-down card in the middle.
export function dealOf(picture) {
  const from = picture.filter((area) => area.seat === null).flatMap(spotsOf).find(({ card }) => card.look === "down");
  const dealt = picture.filter((area) => area.seat !== null).flatMap(spotsOf).filter(({ card }) => card.look !== "gone");
  return { stayed: [], moved: dealt.map((to, nth) => ({ from, to, delay: (DEAL_MS * nth) / dealt.length })) };
}

// Starts the motion, and gives its animations. `panned` is how far the strip of seats has just scrolled.
export function startMotion({ air, strip }, { stayed, moved }, before, after, panned) {
  const started = [];
  const run = (target, keyframes, delay, duration = MOVE_MS) =>
    started.push(target.animate(keyframes, { duration, delay, easing: "ease-in-out", fill: "backwards" }));
  const wait = panned ? PAN_MS : 0;
  if (panned) for (const seat of strip.children) run(seat, { translate: [`${panned}px`, "0px"] }, 0, PAN_MS);

  for (const { from, to } of stayed) {
    const [old, now] = [before.get(from.place), after.get(to.place)];
    const [x, y] = [old.x - now.x, old.y - now.y];
    if (!to.area.columns && Math.hypot(x, y) > 2) run(now.card, { translate: [`${x}px ${y}px`, "0px 0px"] }, wait);
  }
  for (const { from, to, delay = 0 } of moved) {
    const end = to ? after.get(to.place) : before.get(from.place);
    const start = (from && before.get(from.place)) ?? end;
    const fly = (card, keyframes) => run(copyOf(card, end, air), keyframes, wait + delay);
    const path = {
      translate: [`${start.x - end.x + (start.width - end.width) / 2}px ${start.y - end.y + (start.height - end.height) / 2}px`, "0px 0px"],
      scale: [start.height / end.height, 1],
    };
    const turning = (...widths) => ({ ...path, opacity: [1, 1], transform: widths.map((width) => `scaleX(${width})`) });
    if (!to) {
      fly(from.card, { opacity: [1, 0], scale: [1, 0.6] });
      continue;
    }
    run(end.card, { opacity: [0, 0] }, 0, wait + delay + MOVE_MS);
    if (to.under) fly(to.under, { opacity: [1, 1], zIndex: [0, 0] });
    if (from && faceOf(from.card) === faceOf(to.card)) {
      fly(to.card, turning(1, 1));
    } else {
      if (from) fly(from.card, turning(1, 0, 0));
      fly(to.card, turning(0, 0, 1));
    }
  }
  return started;
}

function copyOf(card, { x, y, width, height }, air) {
  const copy = drawFace(card);
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  copy.style.setProperty("--card", `calc(${height}px / var(--tall))`);
  air.append(copy);
  return copy;
}
