// Plays back a log, or a tournament's zip, that is chosen or dropped on the page.
import { ask } from "./board.js";
import { bringIntoView, closeReplay, openSource } from "./replay.js";

const input = document.getElementById("log");
const part = (name) => document.getElementById(`watch-${name}`);

let chosen = null; // the file that was last chosen
let copy = null; // its content at that time

async function choose(file) {
  if (!file) return;
  [chosen, copy] = [file, null];
  closeReplay();
  part("name").textContent = file.name;
  part("logs").hidden = true;
  if (file.size > Number(input.dataset.mostBytes)) return closeReplay(new Error(input.dataset.tooLarge));
  // It is sent again for each game, and a browser will not read a file that has changed since it was chosen.
  const content = await file.arrayBuffer().catch(() => null);
  if (file !== chosen) return;
  if (!content) return closeReplay(new Error("This cannot be read. It may be a folder, or still being written. Choose a log again."));
  copy = new File([content], file.name);
  const replay = await watch(1);
  if (!replay) return;
  offerLogs(replay.logs);
  bringIntoView();
}

function offerLogs(names) {
  part("logs").replaceChildren(...names.map((name, index) => new Option(name, index + 1)));
  part("logs").hidden = !names.length;
}

function watch(log) {
  const file = copy;
  return openSource((game, query) => {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...query, log, game, file })) body.set(name, value);
    return ask(input.dataset.url, { method: "POST", body }).catch((error) => {
      // If one log of a zip is refused, the others can still be chosen.
      const { logs, file: problems } = error.answer ?? {};
      if (logs && file === copy && part("logs").hidden) offerLogs(logs);
      throw logs ? new Error(problems.join(" ")) : error;
    });
  });
}

input.addEventListener("change", () => {
  choose(input.files[0]);
  input.value = ""; // or choosing the same file again, with new games in it, would do nothing
});
part("logs").addEventListener("change", () => watch(part("logs").value));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  choose(event.dataTransfer.files[0]);
});
