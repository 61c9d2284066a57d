// One decision, made card by card. The server lists the legal choices, each with the cards to click for it.

export class Choosing {
  picked = []; // the keys clicked so far
  hinted = null; // the choice that the hint names

  constructor(choices) {
    this.choices = choices;
  }

  // The choices that begin with these clicks.
  after(clicks) {
    return this.choices.filter((choice) => clicks.every((key, index) => choice.clicks[index] === key));
  }

  // The choice that these clicks make with nothing more asked, if there is one.
  madeBy(clicks) {
    const [only, other] = this.after(clicks);
    return only && !other && !only.confirm && only.clicks.length === clicks.length ? only : null;
  }

  nextKeys() {
    return this.after(this.picked).map((choice) => choice.clicks[this.picked.length]).filter(Boolean);
  }

  // The keys that may be clicked. Once a choice is begun, a click may begin another, but never make one.
  open() {
    const fresh = this.choices.flatMap((choice) => choice.clicks.slice(0, 1)).filter((key) => !this.madeBy([key]));
    return new Set([...this.picked, ...this.nextKeys(), ...fresh]);
  }

  // Takes a click on an open key, and gives the choice if that completes it.
  pick(key) {
    if (this.nextKeys().includes(key)) {
      this.picked.push(key);
      return this.madeBy(this.picked);
    }
    this.picked = this.picked.includes(key) ? this.picked.slice(0, this.picked.indexOf(key)) : [key];
    return null;
  }

  // The choices that only a button's press is missing from.
  buttons() {
    return this.after(this.picked).filter((choice) => choice.clicks.length === this.picked.length);
  }

  // What the game has to say about those choices.
  about() {
    return [...new Set(this.buttons().map((choice) => choice.about))].join(" ").trim();
  }

  // What to do once a card is picked, in the words that the remaining choices share.
  nextStep() {
    const buttons = this.buttons().length;
    if (!this.nextKeys().length) return buttons > 1 ? "Choose what to do." : "Confirm it, or pick another card.";
    if (buttons) return "Now pick a second card with a gold ring, or choose below.";
    const [first, ...others] = this.after(this.picked).map((choice) => choice.label.split(" "));
    const end = first.findIndex((word, index) => others.some((words) => words[index] !== word));
    const [, deed] = /^(.+) slot( \d+)?$/.exec(first.slice(0, end < 0 ? undefined : end).join(" ")) ?? [];
    return `${deed ? `${deed} which slot? Pick` : "Now pick"} a card with a gold ring.`;
  }
}
