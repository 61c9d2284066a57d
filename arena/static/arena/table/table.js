// A table that stays on the page, and shows one frame after another.
import { changedSince, compare, isDeal, pictureOf, pileSize } from "./changes.js";
import { drawArea, drawSeat } from "./drawing.js";
import { apply, bestFit, fits } from "./fitting.js";
import { listenToArrows, setTabStops } from "./keyboard.js";
import { dealOf, measure, startMotion, wantsMotion } from "./motion.js";
import { element } from "./page.js";

// The table fills `root`. If that has no height of its own, it takes up to `--table-height`.
export function mountTable(root) {
  const table = new Table(root);
  return { show: (animation, index, options = {}) => table.show(animation, index, options) };
}

class Table {
  felt = element("div", "felt");
  strip = element("div", "seats far");
  middle = element("div", "middle");
  near = element("div", "seats near");
  air = element("div", "air"); // where cards fly
  shown = null; // the animation and the index
  motion = [];
  widest = new Map(); // by area, the most cards that it has held
  occasion = ""; // while this stays the same, the cards keep their size if they can
  usual = null; // the fit for that occasion

  constructor(root) {
    this.felt.tabIndex = -1;
    this.air.setAttribute("aria-hidden", true);
    this.strip.setAttribute("role", "figure");
    this.strip.setAttribute("aria-label", "Seats");
    this.felt.append(this.strip, this.middle, this.near, this.air);
    root.replaceChildren(this.felt);
    listenToArrows(this.felt);
    // A frame later, or a table that sets its own height would resize inside its observer.
    new ResizeObserver(() => requestAnimationFrame(() => this.shown && this.resize())).observe(root);
  }

  // Draws a frame, and gives a promise that ends with its motion. All the options may be left out:
  //   viewer    the seat to put nearest, and `isPlayer` if it is the person's own
  //   names     by seat
  //   since     the frame since which changes are marked, if not the one before
  //   toMove    the seat to point at, if not the one that has just moved
  //   picking   `open` and `picked`, which are sets of keys, `hinted`, a list of them, `pick(key)` and `miss()`
  async show(animation, index, options) {
    const frame = animation.frames[index];
    const isSame = this.shown?.animation === animation;
    const isNext = isSame && this.shown.index === index - 1;
    const isAgain = isSame && this.shown.index === index;
    const isDealt = isNext && isDeal(animation, index);
    if (!isSame || isDealt) this.widest.clear();
    this.stopMotion();

    const scrolled = this.strip.scrollLeft;
    if (!isAgain) this.follow(frame.actor);
    const panned = this.strip.scrollLeft - scrolled;
    const before = isNext && wantsMotion() ? measure(this.felt) : null;
    const picture = pictureOf(animation, index);
    const marked = changedSince(animation, options.since ?? index - 1, index);
    this.shown = { animation, index };
    this.draw(picture, { ...options, marked, actor: options.toMove ?? frame.actor });
    this.felt.classList.toggle("scored", Boolean(options.isPlayer && frame.result));
    this.fit(isDealt);
    if (!isAgain) this.follow(frame.actor);
    this.showWhatIsOpen();
    if (!before) return;

    const changes = isDealt ? dealOf(picture) : compare(pictureOf(animation, index - 1), picture);
    const after = measure(this.felt);
    const motion = (this.motion = startMotion(this, changes, isDealt ? after : before, after, panned));
    await Promise.allSettled(motion.map((each) => each.finished));
    if (motion === this.motion) this.stopMotion();
  }

  stopMotion() {
    for (const each of this.motion) each.cancel();
    this.motion = [];
    this.air.replaceChildren();
  }

  draw(picture, view) {
    const focused = this.felt.contains(document.activeElement) && document.activeElement.dataset.place;
    const viewer = view.viewer ?? null;
    const seats = [...new Set(picture.map((area) => area.seat))].filter((seat) => seat !== null);
    const draw = (seat) => drawSeat(picture.filter((area) => area.seat === seat), view);
    // In the order in which they play after the viewer.
    const others = [...seats.filter((seat) => seat > (viewer ?? -1)), ...seats.filter((seat) => seat < (viewer ?? -1))];
    const scrolled = this.strip.scrollLeft;
    this.strip.replaceChildren(...others.map(draw));
    this.strip.scrollLeft = scrolled;
    this.near.replaceChildren(...seats.filter((seat) => seat === viewer).map(draw));
    this.middle.replaceChildren(...this.drawMiddle(picture.filter((area) => area.seat === null), view));
    this.felt.classList.toggle("watched", !seats.includes(viewer));
    this.felt.classList.toggle("crowded", others.length > 1);
    this.felt.classList.toggle("picking-far", Boolean(this.strip.querySelector("button")));
    this.felt.classList.toggle("picking", Boolean(view.picking));
    setTabStops(this.felt);
    if (focused) (this.felt.querySelector(`button[data-place="${focused}"]`) ?? this.felt).focus({ preventScroll: true });
  }

  // Single cards first, as they pack best. A row keeps its room, so that its neighbours stay put.
  drawMiddle(areas, view) {
    for (const area of areas.filter((each) => pileSize(each) === null && !each.columns)) {
      this.widest.set(area.id, Math.max(area.cards.length, this.widest.get(area.id) ?? 0));
    }
    const isRow = (area) => (this.widest.get(area.id) ?? 1) !== 1;
    return areas.toSorted((a, b) => isRow(a) - isRow(b)).map((area) => {
      const box = drawArea(area, area.title, area.title, view);
      box.style.setProperty("--room", this.widest.get(area.id) ?? 1);
      return box;
    });
  }

  resize() {
    if (this.size === `${this.felt.offsetWidth} ${this.felt.offsetHeight}`) return;
    this.stopMotion();
    this.fit(false);
    this.follow(this.shown.animation.frames[this.shown.index].actor);
    this.showWhatIsOpen();
  }

  fit(isFresh) {
    const { felt, strip } = this;
    if (!felt.offsetWidth) return; // it is hidden, and will be resized when it is shown
    const scrolled = strip.scrollLeft;
    const occasion = [felt.offsetWidth, innerHeight, strip.children.length, felt.classList.contains("watched")].join();
    if (this.usual) apply(felt, this.usual);
    if (isFresh || occasion !== this.occasion || felt.offsetHeight > this.height) {
      this.usual = bestFit(felt, occasion === this.occasion ? this.usual : null);
      apply(felt, this.usual);
      Object.assign(this, { occasion, height: felt.offsetHeight });
    } else if (!fits(felt, this.usual)) {
      apply(felt, bestFit(felt, this.usual));
    }
    strip.scrollLeft = scrolled;
    this.size = `${felt.offsetWidth} ${felt.offsetHeight}`;
    // What scrolls must be within the keyboard's reach.
    if (strip.scrollWidth > strip.clientWidth) strip.tabIndex = 0;
    else strip.removeAttribute("tabindex");
    felt.tabIndex = felt.scrollHeight > felt.clientHeight + 1 ? 0 : -1;
  }

  // Scrolls the strip to a seat, unless it is in sight.
  follow(seat) {
    const box = this.strip.querySelector(`[data-seat="${seat}"]`);
    if (!box || this.isInSight(box)) return;
    const [outer, inner] = [this.strip, box].map((each) => each.getBoundingClientRect());
    this.strip.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
  }

  isInSight(part) {
    const [outer, inner] = [this.strip, part].map((each) => each.getBoundingClientRect());
    return inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  }

  showWhatIsOpen() {
    const hinted = [...this.strip.querySelectorAll(".hinted")];
    const wanted = hinted.length ? hinted : [...this.strip.querySelectorAll("button")];
    if (wanted.length && !wanted.some((card) => this.isInSight(card))) this.follow(wanted[0].closest(".seat").dataset.seat);
  }
}
