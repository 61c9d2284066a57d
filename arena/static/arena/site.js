// Every page works without this script. It adds local times, live updates and forecasts.
"use strict";

const REFRESH_MS = 2000;

function localiseTimes(root) {
  const style = { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

function guessTimeZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const select of document.querySelectorAll("select[data-guess-zone]")) {
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  }
}

function showChosenGame() {
  const game = document.querySelector("select[name=game]");
  for (const input of game ? document.querySelectorAll("[data-game]") : []) {
    input.disabled = input.dataset.game !== game.value;
    input.closest("div").hidden = input.disabled;
  }
}

async function fetchPage(options) {
  const response = await fetch(location.href, options);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// While a part is marked `data-live="on"`, fetch the page again and swap every live part.
async function refresh() {
  if (!document.querySelector('[data-live="on"]')) return;
  try {
    const fresh = document.hidden ? null : await fetchPage();
    // A part that has gained a script, such as a match's replay, needs the page loaded anew.
    if (fresh?.querySelector("[data-live] script")) return location.reload();
    for (const part of fresh ? document.querySelectorAll("[data-live]") : []) {
      const replacement = fresh.getElementById(part.id);
      const inUse = part.querySelector("details[open], :focus-visible");
      if (!replacement || inUse) continue;
      localiseTimes(replacement);
      if (replacement.outerHTML !== part.outerHTML) part.replaceWith(replacement);
    }
    document.dispatchEvent(new Event("refreshed"));
  } catch {
    // The server is restarting, or the network is down. The next try will tell.
  }
  setTimeout(refresh, REFRESH_MS);
}

function keepForecast(form) {
  let latest = 0;
  form.addEventListener("change", async () => {
    const body = new FormData(form);
    body.set("forecast", "");
    const asked = ++latest;
    const fresh = await fetchPage({ method: "POST", body }).catch(() => null);
    const forecast = fresh?.getElementById("forecast");
    if (forecast && asked === latest) document.getElementById("forecast").replaceChildren(...forecast.childNodes);
  });
}

document.addEventListener("change", showChosenGame);
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
localiseTimes(document);
guessTimeZone();
showChosenGame();
document.getElementById("forecast") && keepForecast(document.getElementById("forecast").closest("form"));
setTimeout(refresh, REFRESH_MS / 2);
