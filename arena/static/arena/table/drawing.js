// Turns the areas of a picture into elements.
import { pileSize, placeOf } from "./changes.js";
import { element } from "./page.js";

const RANK_AND_SUIT = /^(.{1,2})([♠♣♥♦])$/u;

// `view` has the options of `show`, the `actor`, and the places that are `marked`.
export function drawSeat(areas, view) {
  const { seat, title } = areas[0];
  const name = view.names?.[seat] ?? title;
  const isYours = view.isPlayer ? seat === view.viewer : name === "You"; // as in the replay of one's own game
  const box = element("div", "seat");
  box.dataset.seat = seat;
  box.classList.toggle("moved", seat === view.actor);
  box.append(...areas.map((area, nth) => {
    // The box says whose they are, so a title need not say it again.
    const own = nth ? area.title.replace(`${name}: `, "") : "cards";
    const shown = nth ? own : isYours && area.title === name ? "You" : area.title;
    return drawArea(area, shown, `${isYours ? "Your" : `${name}'s`} ${own}`, view);
  }));
  return box;
}

export function drawArea(area, title, where, view) {
  const box = element("div", "area");
  box.dataset.area = area.id;
  box.setAttribute("role", "figure"); // Pico would lay out a "group" as a row of buttons
  box.setAttribute("aria-label", where);
  box.classList.toggle("pile", pileSize(area) > 1);
  const caption = element("div", "caption");
  caption.append(Object.assign(element("strong", "", title), { title }), element("small", "", area.note));
  box.append(caption);
  if (!area.cards.length && area.seat === null) return box;

  const cards = element("div", area.columns ? "cards in-grid" : "cards");
  cards.style.setProperty("--columns", area.columns);
  cards.append(...area.cards.map((card, index) => drawCard(card, placeOf(area, index), where, view)));
  if (area.columns) [...cards.children].forEach((card, index) => (card.dataset.slot = area.numbers[index] ?? index));
  const isPlainBack = (card) => card.look === "down" && !card.text && !view.picking?.open.has(card.key);
  cards.classList.toggle("fanned", !area.columns && area.cards.length > 1 && area.cards.filter(isPlainBack).length > 1);
  cards.append(...area.bands.map(drawBand));
  box.append(cards);
  return box;
}

function drawBand({ column, text, colour }) {
  const band = element("span", `band band-${colour}${column ? " leftward" : ""}`);
  band.style.setProperty("grid-column", `${column + 1} / span 1`);
  band.append(Object.assign(element("span", "", text), { title: text }));
  return band;
}

// A card's picture alone, with nothing to read out or to click.
export function drawFace(card, tag = "span") {
  const drawn = element(tag, `card ${card.look}`);
  const [, rank, suit] = RANK_AND_SUIT.exec(card.text) ?? [];
  if (suit) drawn.append(element("span", "rank", rank), element("span", "suit", suit));
  else drawn.append(card.text);
  drawn.classList.toggle("suited", Boolean(suit));
  drawn.classList.toggle("named", card.text.length > 3);
  drawn.classList.toggle("secret-card", Boolean(card.secret));
  return drawn;
}

function drawCard(card, place, where, { picking, marked }) {
  const isOpen = Boolean(picking?.open.has(card.key));
  const step = card.key ? (picking?.hinted?.indexOf(card.key) ?? -1) : -1;
  const drawn = drawFace(card, isOpen ? "button" : "span");
  drawn.dataset.place = place;
  const label = [card.label.startsWith(where) ? card.label : `${where}, ${card.label}`];
  if (marked.has(place)) {
    drawn.append(element("span", "change-mark"));
    drawn.classList.add("changed");
    label.push("changed");
  }
  if (step >= 0) {
    drawn.append(element("span", "hint-mark", picking.hinted.length > 1 ? step + 1 : "✓"));
    drawn.classList.add("hinted");
    label.push(picking.hinted.length > 1 ? `step ${step + 1} of the hint` : "the hint");
  }
  drawn.setAttribute("aria-label", label.join(", "));
  if (isOpen) {
    drawn.type = "button";
    drawn.dataset.key = card.key;
    drawn.setAttribute("aria-pressed", picking.picked.has(card.key));
    drawn.addEventListener("click", () => picking.pick(card.key));
  } else {
    drawn.setAttribute("role", "img");
    if (picking?.miss) drawn.addEventListener("click", picking.miss);
  }
  return drawn;
}
