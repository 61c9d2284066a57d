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
  const page = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".manual");
  for (const link of page.querySelectorAll("a[href^='#']")) link.href = part("manual").href + link.getAttribute("href");
  if (isMissing()) showRules(sectionsForPlayers(page));
}

// Each is a list of blocks, and all but the first begin with their heading.
function sectionsForPlayers(page) {
  const sections = [[]];
  for (const block of page.children) {
    if (block.tagName === "H2" && FOR_PROGRAMMERS.test(block.textContent)) break;
    if (block.tagName === "H2") sections.push([]);
    if (block.tagName !== "H1") sections.at(-1).push(block);
  }
  return sections;
}

// "How to play" comes first if the game has it, and then the other sections are folded away.
function showRules(sections) {
  const lead = sections.find(([heading]) => heading?.id === "how-to-play");
  const rest = element(lead ? "details" : "div", "manual");
  if (lead) {
    const box = element("div", "manual");
    box.append(...lead.slice(1));
    part("legend").before(box);
    rest.append(element("summary", "", "The full rules"));
  }
  const blocks = sections.filter((section) => section !== lead).flat();
  rest.append(...blocks);
  if (blocks.length) part("manual").before(rest);
}

part("rules").addEventListener("toggle", fetchRules);
