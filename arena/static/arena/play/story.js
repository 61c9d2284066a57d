// The game so far: its frames, how far they have been shown, and the same in words.
import { drawResult, element } from "../board.js";
import { part } from "./parts.js";

export class Story {
  film = { frames: [], areas: [] }; // every scene's, joined, so that cards can move from one to the next
  index = -1; // of the frame that is shown
  untold = []; // entries of the history that are ahead of it
  told = null; // the latest entry

  constructor() {
    const sizes = new ResizeObserver(() => this.frame && this.showLatest());
    for (const box of [part("news"), part("story")]) sizes.observe(box);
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
    if (known < 0) part("news").append(element("span", "", `${goal} `));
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
    if (text) part("news").append(element("span", isOwn ? "own" : "", `${text} `));
    this.told = entry;
  }

  showTotals() {
    part("totals").replaceChildren(...(this.frame.totals ?? []).map((total, seat) => {
      const row = element("div", seat === this.seat ? "own" : "");
      row.append(element("dt", "", this.names[seat]), element("dd", "", total));
      return row;
    }));
  }

  // Scrolls to the end, but the person's own words do not push the last bot's move out of sight.
  showLatest() {
    const news = part("news");
    const latest = [...news.querySelectorAll(":not(.own)")].at(-1);
    news.scrollTop = this.frame.move ? (latest?.offsetTop ?? news.scrollHeight) : 0; // the goal comes first
    part("story").scrollTop = part("story").scrollHeight;
  }
}
