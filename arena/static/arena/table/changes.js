// Works out what happened between two pictures, from the pictures alone.

// A frame's areas, each with an `id` that it keeps from frame to frame.
export function pictureOf(animation, index) {
  const counts = new Map();
  return animation.frames[index].areas.map((place) => {
    const area = animation.areas[place];
    const nth = counts.get(area.seat) ?? 0;
    counts.set(area.seat, nth + 1);
    return { ...area, id: `${area.seat ?? "middle"}.${nth}` };
  });
}

export const placeOf = (area, index) => `${area.id}.${index}`;

// A pile is drawn as its top card, with its size in the note. Null for any other area.
export function pileSize(area) {
  const size = area.cards.length === 1 && /(\d+) cards?$/.exec(area.note);
  return size ? Number(size[1]) : null;
}

export const faceOf = (card) => `${card.look} ${card.text} ${Boolean(card.secret)}`;
const isThere = ({ card }) => card.look !== "gone";
const isDown = ({ card }) => card.look === "down";
const isSameCard = (a, b) => a.card.look === b.card.look && a.card.text === b.card.text;
export const spotsOf = (area) => (area?.cards ?? []).map((card, index) => ({ card, place: placeOf(area, index), area }));

// Gives the cards that `stayed` in their area and those that `moved`, each as `{from, to}`, and the
// places that `changed`. A move lacks an end that the pictures do not show. It may have a card `under` it.
export function compare(before, after) {
  const found = { stayed: [], left: [], came: [], changed: new Set() };
  for (const id of new Set([...before, ...after].map((area) => area.id))) {
    const [old, now] = [before, after].map((picture) => picture.find((area) => area.id === id));
    if (old && now && pileSize(old) !== null && pileSize(now) !== null) comparePile(old, now, found);
    else if (now?.columns && old?.cards.length === now.cards.length) compareGrid(old, now, found);
    else compareRow(old, now, found);
  }
  const moved = pairUp(found.left.filter(isThere), found.came.filter(isThere));
  return { stayed: found.stayed, moved, changed: found.changed };
}

function comparePile(old, now, { stayed, left, came, changed }) {
  const [[from], [to]] = [spotsOf(old), spotsOf(now)];
  const growth = pileSize(now) - pileSize(old);
  if (!growth && faceOf(from.card) === faceOf(to.card)) return stayed.push({ from, to });
  if (growth <= 0) left.push(from);
  if (growth >= 0) came.push({ ...to, under: growth ? from.card : null });
  if (isThere(to) && !isDown(to)) changed.add(to.place);
}

function compareGrid(old, now, { stayed, left, came, changed }) {
  const earlier = spotsOf(old);
  for (const [index, to] of spotsOf(now).entries()) {
    const from = earlier[index];
    if (faceOf(from.card) === faceOf(to.card)) {
      stayed.push({ from, to });
    } else {
      left.push(from);
      came.push(to);
      changed.add(to.place);
    }
  }
}

function compareRow(old, now, { stayed, left, came, changed }) {
  const earlier = spotsOf(old);
  for (const to of spotsOf(now)) {
    const from = take(earlier, (spot) => faceOf(spot.card) === faceOf(to.card));
    if (from) stayed.push({ from, to });
    else came.push(to);
    if (!from && isThere(to)) changed.add(to.place);
  }
  left.push(...earlier);
}

function take(spots, test) {
  const index = spots.findIndex(test);
  return index < 0 ? null : spots.splice(index, 1)[0];
}

// Says where each card came from, the surest explanations first.
function pairUp(left, came) {
  const moves = [];
  const pair = (explains) => {
    for (const to of [...came]) {
      const from = take(left, (spot) => explains(spot, to));
      if (from) moves.push({ from, to: take(came, (spot) => spot === to) });
    }
  };
  pair((from, to) => from.place === to.place && isSameCard(from, to) && from.card.secret);
  pair((from, to) => !isDown(to) && isSameCard(from, to));
  const known = moves.length;
  pair((from, to) => isDown(from) !== isDown(to) && (to.area.columns ? from.place === to.place : from.area.id === to.area.id));
  // A card that seems to have turned may have been exchanged for a hidden one. Then no guess is safe.
  if (moves.length === known) pair((from, to) => isDown(from) || isDown(to));
  return [...moves, ...came.map((to) => ({ to })), ...left.map((from) => ({ from }))];
}

// The places of frame `last` whose cards have changed since frame `first`, or since the deal if that is later.
export function changedSince(animation, first, last) {
  let marked = new Set();
  for (let index = Math.max(first, 0) + 1; index <= last; index++) {
    if (isDeal(animation, index)) {
      marked = new Set();
      continue;
    }
    const { stayed, changed } = compare(pictureOf(animation, index - 1), pictureOf(animation, index));
    marked = new Set([...changed, ...stayed.filter(({ from }) => marked.has(from.place)).map(({ to }) => to.place)]);
  }
  return marked;
}

// Whether the frame begins a round with new cards. In some games the cards stay from round to round.
export function isDeal(animation, index) {
  if (animation.frames[index].round === animation.frames[index - 1].round) return false;
  const held = (at) => pictureOf(animation, at).filter((area) => area.seat !== null);
  const { stayed } = compare(held(index - 1), held(index));
  const kept = stayed.filter(({ to }) => isThere(to)).length;
  return 2 * kept <= held(index).flatMap(spotsOf).filter(isThere).length;
}
