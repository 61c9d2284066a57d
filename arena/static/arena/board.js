// Draws the pictures that the server sends. No rule of any game is known here.

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// The server's refusals are sentences for the visitor, so they become the error's message.
export async function ask(url, options = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
  const response = await fetch(url, { ...options, headers: { "X-CSRFToken": token, ...options.headers } })
    .catch(() => { throw new Error("The arena cannot be reached. Check your connection."); });
  const answer = await response.json().catch(() => ({ detail: "The arena is not answering. Try again." }));
  if (!response.ok) throw Object.assign(new Error(Object.values(answer).flat().join(" ")), { status: response.status });
  return answer;
}

export function showProblem(notice, error) {
  notice.textContent = error?.message ?? "";
  notice.hidden = !error;
}

// `picking` has `open` and `picked`, which are sets of keys, and `pick(key)`.
export function drawTable(animation, frame, picking = null) {
  const middle = element("div", "middle");
  const seats = element("div", "seats");
  let grid = null; // a seat's other cards lie under its grid, so that grids stay where they are
  for (const area of frame.areas.map((place) => animation.areas[place])) {
    const isUnder = area.seat === grid?.seat && !area.columns;
    const box = drawArea(area, isUnder ? null : frame.actor, picking);
    (isUnder ? grid.box : area.seat === null ? middle : seats).append(box);
    if (area.seat !== null && area.columns) grid = { seat: area.seat, box };
  }
  const table = element("div", "felt");
  table.append(middle, seats);
  return table;
}

function drawArea(area, actor, picking) {
  const box = element("div", "area");
  box.setAttribute("role", "figure");
  box.setAttribute("aria-label", area.title);
  const moved = area.seat !== null && area.seat === actor;
  box.classList.toggle("moved", moved);
  const title = element("strong", "", (moved ? "▶ " : "") + area.title);
  title.title = area.title;
  const cards = element("div", area.columns ? "cards in-grid" : "cards");
  cards.style.setProperty("--columns", area.columns);
  cards.append(...area.cards.map((card) => drawCard(card, picking)));
  area.numbers.forEach((number, index) => cards.children[index].style.setProperty("counter-set", `slot ${number}`));
  cards.append(...area.bands.map(drawBand));
  box.append(title, cards, element("small", "", area.note));
  return box;
}

function drawBand({ column, text, colour }) {
  const band = element("span", `band band-${colour}${column ? " leftward" : ""}`);
  band.style.setProperty("grid-column", `${column + 1} / span 1`);
  band.append(Object.assign(element("span", "", text), { title: text }));
  return band;
}

function drawCard(card, picking) {
  const isOpen = picking?.open.has(card.key);
  const drawn = element(isOpen ? "button" : "span", `card ${card.look}`, card.text);
  drawn.classList.toggle("named", card.text.length > 3);
  drawn.classList.toggle("secret-card", Boolean(card.secret));
  drawn.setAttribute("aria-label", card.label);
  if (isOpen) {
    drawn.type = "button";
    drawn.dataset.key = card.key;
    drawn.setAttribute("aria-pressed", picking.picked.has(card.key));
    drawn.addEventListener("click", () => picking.pick(card.key));
  } else {
    drawn.setAttribute("role", "img");
  }
  return drawn;
}
