// The game so far: its frames, how far they have been shown, and the same in words.
import { drawResult, element } from "../board.js";
import { part } from "./parts.js";

export class Story {
  film = { frames: [], areas: [] }; // every scene's, joined, so that cards can move from one to the next
  index = -1; // of the frame that is shown
  untold = []; // entries of the history that are ahead of it
  told = null; // the latest entry
  line = null; // of the news, for that entry's turn

  constructor() {
    const sizes = new ResizeObserver(() => this.frame && this.showLatest());
    for (const box of [part("news").parentElement, part("story")]) sizes.observe(box);
  }

  get frame() {
    return this.film.frames[this.index];
  }

  framesToCome() {
    return this.film.frames.length - 1 - this.index;
  }

  add({ film, history, seat, names, goal }) {
    const known = this.film.frames.at(-1)?.move ?? -1;
    const offset = this.film.areas.length;
    const fresh = film.frames.filter(({ move }) => move > known);
    this.film.areas.push(...film.areas);
    this.film.frames.push(...fresh.map((frame) => ({ ...frame, areas: frame.areas.map((place) => place + offset) })));
    this.untold.push(...history.filter(({ move }) => move > known));
    this.seat = seat;
    this.names = names.with(seat, "You");
    part("goal").textContent = goal;
    if (known < 0) part("news").append(element("div", "", goal));
  }

  // Goes on to the next frame, and tells all that has happened up to it.
  advance() {
    this.index++;
    // After a reload the history begins earlier than the frames, but the two always end together.
    for (const entry of this.untold.splice(0, this.untold.length - this.framesToCome())) this.tell(entry);
    part("round").textContent = `Round ${this.frame.round}`;
    this.showTotals();
    this.showLatest();
    return this.frame;
  }

  // The frame that ended the person's last turn. What the bots did stays marked all through the next.
  marksSince() {
    if (this.frame.result) return this.index; // or else every card that is revealed would be marked
    const { frames } = this.film;
    const endsTurn = (frame, at) => at < this.index && frame.actor === this.seat && frames[at + 1].actor !== this.seat;
    return Math.max(frames.findLastIndex(endsTurn), 0);
  }

  tell(entry) {
    const isOwn = entry.actor === this.seat;
    const text = entry.said.join(" ");
    if (entry.round !== this.told?.round) part("story").append(element("li", "round", `Round ${entry.round}`));
    if (text) part("story").append(element("li", isOwn ? "own" : "", text));
    if (entry.result) part("story").appendChild(element("li")).append(drawResult(entry.result, this.names, { own: this.seat }));

    const isAfterOwn = this.told?.actor === this.seat;
    if (this.told?.result || (isAfterOwn && !isOwn)) part("news").replaceChildren();
    if (entry.actor !== this.told?.actor || !this.line?.isConnected) this.line = element("div", isOwn ? "own" : "");
    if (text) this.addToLine(text, `${this.names[entry.actor]} `);
    this.told = entry;
  }

  // A turn's first two moves share their subject: "Bo draws a card, then keeps it."
  addToLine(text, subject) {
    const { line } = this;
    const before = line.textContent;
    if (!before) {
      part("news").appendChild(line).append(text);
    } else if (line.childNodes.length === 1 && /^[^.]+\.$/.test(before.slice(subject.length)) && [before, text].every((each) => each.startsWith(subject))) {
      line.firstChild.deleteData(before.length - 1, 1);
      line.append(`, then ${text.slice(subject.length)}`);
    } else {
      line.append(` ${text}`);
    }
  }

  showTotals() {
    part("totals").replaceChildren(...(this.frame.totals ?? []).map((total, seat) => {
      const row = element("div", seat === this.seat ? "own" : "");
      row.append(element("dt", "", this.names[seat]), element("dd", "", total));
      return row;
    }));
  }

  showLatest() {
    this.fitNews();
    part("story").scrollTop = part("story").scrollHeight;
  }

  // Shows as many of the latest turns as fit whole, but the person's own words do not push the last bot's out of sight.
  fitNews() {
    const news = part("news");
    const lines = [...news.children];
    if (!lines.length || !news.offsetWidth) return; // if it is hidden, it is fitted when it comes back
    const span = (first, last) => last.getBoundingClientRect().bottom - first.getBoundingClientRect().top;
    const fit = (first, last) => span(first, last) <= news.parentElement.clientHeight + 1;
    // Before any move, the goal is what must be seen.
    const needed = this.frame.move ? (lines.findLast((line) => !line.matches(".own")) ?? lines.at(-1)) : lines[0];
    const first = lines.find((line) => line === needed || fit(line, lines.at(-1)));
    const last = lines.findLast((line) => line === needed || fit(first, line));
    news.style.height = `${span(first, last)}px`;
    news.scrollTop = first.offsetTop;
  }
}
