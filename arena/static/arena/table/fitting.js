// Finds the arrangement and the size of card that make the best use of the table's space.
// It tries them out, since only the browser knows how an unknown game's areas will wrap.

const SMALLEST = 20; // a card's width, in pixels
const LARGEST = 88;
const LEGIBLE = 30;
const FOR_A_THUMB = 44;

// board.css has the layouts. One of more worth wins even with cards that are smaller by that factor.
const LAYOUTS = { stacked: 1.2, beside: 1, corner: 1, across: 0.9 };
const WORTH_OF_TALL_CARDS = 1.15;
const WORTH_OF_NO_CHANGE = 1.15;

export function apply(felt, { layout, isStrip, isSquat, isBare, size }) {
  felt.classList.toggle("bare", isBare);
  felt.dataset.layout = layout;
  felt.classList.toggle("strip", isStrip);
  felt.classList.toggle("squat", isSquat);
  felt.style.setProperty("--size", `${size}px`);
}

export function fits(felt, fit) {
  apply(felt, fit);
  const isNarrow = (box) => box.scrollWidth <= box.clientWidth + 1;
  return felt.scrollHeight <= felt.clientHeight + 1 && [felt, ...felt.querySelectorAll(".seat")].every(isNarrow);
}

// `current` is the fit in use, whose layout is kept unless another is much better.
export function bestFit(felt, current) {
  const whole = search(felt, current, false);
  // Beside a round's scores, the piles give way if the seats' cards could not be read otherwise.
  return whole.size < LEGIBLE && felt.classList.contains("scored") ? search(felt, current, true) : whole;
}

function search(felt, current, isBare) {
  const hasViewer = Boolean(felt.querySelector(".near .seat"));
  const layouts = hasViewer ? Object.keys(LAYOUTS) : ["stacked", "across"];
  const layoutsWithStrip = hasViewer ? ["stacked", "beside"] : ["stacked"];
  if (hasViewer && (isBare || innerWidth > innerHeight)) layoutsWithStrip.push("across");
  const enough = hasViewer ? FOR_A_THUMB : LEGIBLE;
  const largest = Math.min(LARGEST, Math.max(FOR_A_THUMB, Math.floor(felt.clientWidth / 6)));
  const worthOf = ({ layout, isSquat }) =>
    LAYOUTS[layout] * (isSquat ? 1 : WORTH_OF_TALL_CARDS) * (layout === current?.layout ? WORTH_OF_NO_CHANGE : 1);
  // Up to the size that is enough, nothing matters but size.
  const score = (fit) => (fit.size < enough ? fit.size + worthOf(fit) : 2 * fit.size * worthOf(fit));

  let best = { layout: hasViewer ? "beside" : "stacked", isStrip: true, isSquat: true, isBare, size: SMALLEST };
  for (const isStrip of [false, true]) {
    // The other seats scroll only if showing them all would make the cards too small.
    if (isStrip && (best.size >= enough || felt.querySelectorAll(".far .seat").length < 2)) break;
    for (const isSquat of [false, true]) {
      for (const layout of isStrip ? layoutsWithStrip : layouts) {
        const at = (size) => ({ layout, isStrip, isSquat, isBare, size });
        let size = SMALLEST;
        while (size <= largest && score(at(size)) <= score(best)) size++;
        if (size <= largest && fits(felt, at(size))) best = at(largestThat((tried) => fits(felt, at(tried)), size, largest));
      }
    }
  }
  return best;
}

function largestThat(holds, low, high) {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
