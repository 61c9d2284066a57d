// What opens over the table: the rules, the history, and the faults of the person's own bots.
import { element } from "../board.js";
import { part } from "./parts.js";

const FOR_PROGRAMMERS = /^(Options|Actions|The view|For bots|Writing a bot)$/; // headings at which the rules end

// Offers the tracebacks of the faults up to this move. The server sends them only to a bot's owner.
export function showFaults({ faults, names }, move) {
  const own = faults.filter((fault) => fault.traceback && fault.move <= move);
  if (own.length === part("tracebacks").childElementCount) return;
  part("tracebacks").replaceChildren(...own.map((fault) => {
    const box = element("div");
    const heading = element("h3", "", `${names[fault.seat]}, at move ${fault.move}`);
    box.append(heading, element("pre", "wrap", fault.traceback));
    return box;
  }));
  part("fault").textContent = `${own.length > 1 ? "Your bots have" : `${names[own[0].seat]} has`} failed. See why`;
  part("fault").hidden = false;
}

// The rules come from the manual's own page. If that cannot be fetched, the link to it is still there.
async function fetchRules() {
  const isMissing = () => !part("rules").querySelector(".manual");
  const response = isMissing() && (await fetch(part("manual").href).catch(() => null));
  if (!response?.ok) return;
  const rules = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".manual");
  const blocks = [...rules.children].filter((block) => block.tagName !== "H1");
  const end = blocks.findIndex((block) => block.tagName === "H2" && FOR_PROGRAMMERS.test(block.textContent));
  rules.replaceChildren(...(end < 0 ? blocks : blocks.slice(0, end)));
  for (const link of rules.querySelectorAll("a[href^='#']")) link.href = part("manual").href + link.getAttribute("href");
  if (isMissing()) part("manual").before(rules);
}

part("rules").addEventListener("toggle", fetchRules);
