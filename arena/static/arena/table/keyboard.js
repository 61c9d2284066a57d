// The cards that can be picked, by keyboard. Tab goes from area to area, and the arrows from card to card.

const centreOf = (card) => {
  const { left, top, width, height } = card.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, height };
};

// Leaves each area one stop for Tab: the focused card, or else the hinted one, or else the first.
export function setTabStops(felt) {
  for (const area of felt.querySelectorAll(".area")) {
    const cards = [...area.querySelectorAll("button")];
    const stop = area.querySelector("button:focus") ?? area.querySelector("button.hinted") ?? cards[0];
    for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
  }
}

export function listenToArrows(felt) {
  felt.addEventListener("focusin", () => setTabStops(felt));
  felt.addEventListener("keydown", (event) => {
    const cards = [...felt.querySelectorAll("button")];
    const at = cards.indexOf(event.target);
    const find = {
      ArrowLeft: () => cards[at - 1],
      ArrowRight: () => cards[at + 1],
      ArrowUp: () => nearest(cards, event.target, -1),
      ArrowDown: () => nearest(cards, event.target, 1),
      Home: () => cards[0],
      End: () => cards.at(-1),
    }[event.key];
    if (at < 0 || !find || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    find()?.focus();
  });
}

// The nearest card above (-1) or below (1).
function nearest(cards, card, direction) {
  const from = centreOf(card);
  const distance = (other) => Math.hypot(2 * (centreOf(other).x - from.x), centreOf(other).y - from.y);
  const beyond = cards.filter((other) => direction * (centreOf(other).y - from.y) > from.height / 2);
  return beyond.sort((a, b) => distance(a) - distance(b))[0];
}
