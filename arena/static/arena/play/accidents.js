// Clicks and keys that reach a card or a choice, but were not meant for it.
import { root } from "./parts.js";

export function ignoreAccidents() {
  let wasCovered = false;
  root.addEventListener("pointerdown", () => (wasCovered = Boolean(root.querySelector(":popover-open"))));
  // A double click's second half lands on whatever is offered next. A tap beside a sheet is meant to close it.
  ignore("click", ({ detail }) => detail > 1 || (detail === 1 && wasCovered));
  ignore("keydown", ({ key, repeat }) => key === "Enter" && repeat);
}

function ignore(type, isAccident) {
  root.addEventListener(type, (event) => {
    if (!event.target.closest("#play-table, #play-choices") || !isAccident(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
