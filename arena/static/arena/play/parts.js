// The elements of the page for playing.
import { element } from "../board.js";

export const root = document.getElementById("play");

// Looked up once, since some of them leave the page and come back.
const parts = new Map([...document.querySelectorAll("[id^=play-]")].map((each) => [each.id, each]));
export const part = (name) => parts.get(`play-${name}`);

export function button(label, onClick, className = "") {
  const made = element("button", className, label);
  made.addEventListener("click", onClick);
  return made;
}
