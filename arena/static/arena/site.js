// Every page works without this script. It adds local times, live updates and forecasts.
"use strict";

const REFRESH_MS = 2000;
const PATIENCE_MS = 30000;

function localiseTimes(root) {
  const style = { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

function guessTimeZone() {
  const select = document.querySelector("select[name=time_zone]");
  if (!select || select.value) return;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) {
    select.value = zone;
  } else {
    const textContent = `Your browser's time zone (${zone ?? "none"}) is not known here. Choose one that keeps the same time.`;
    select.after(Object.assign(document.createElement("small"), { textContent }));
  }
}

function showChosenGame() {
  const game = document.querySelector("select[name=game]");
  for (const input of game ? document.querySelectorAll(":is(input, select)[data-game]") : []) {
    input.disabled = input.dataset.game !== game.value;
    input.closest("div").hidden = input.disabled;
  }
  const seats = document.querySelector("[data-seats]");
  const allowed = game && seats && JSON.parse(seats.dataset.seats)[game.value];
  if (allowed) {
    [seats.min, seats.max] = [allowed[0], allowed.at(-1)];
    if (!allowed.includes(Number(seats.value))) seats.value = allowed[0];
  }
  // A house bot that the game lacks cannot be chosen, and hands its tick to one that it has.
  const boxes = [...(game ? document.querySelectorAll("input[data-house-bots]") : [])];
  for (const box of boxes) {
    box.disabled = !JSON.parse(box.dataset.houseBots)[game.value]?.includes(box.value);
    box.closest("div").hidden = box.disabled;
    if (box.disabled && box.checked) {
      box.checked = false;
      boxes.find((other) => other.value === "random").checked = true;
    }
  }
}

async function fetchPage(options) {
  const response = await fetch(location.href, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// A button or link that would now do something else counts as another, so that it loses the focus.
function identity(element) {
  return [element.tagName, ...["id", "class", "action", "href"].map((name) => element.getAttribute(name))].join();
}

// Makes `element` like `fresh` in place, so that the focus, typed text and open details all stay.
function update(element, fresh) {
  // A form keeps its key, or two clicks might count as two forms.
  if (element.isEqualNode(fresh) || element.matches("input[name=form_key]")) return;
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (fresh.hasAttribute(name)) element.setAttribute(name, fresh.getAttribute(name));
    else element.removeAttribute(name);
  }
  let next = element.firstChild;
  const dropUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = gone.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    const isTwin = (old) => old instanceof Element && identity(old) === identity(child);
    let twin = child instanceof Element ? next : null;
    while (twin && !isTwin(twin)) twin = twin.nextSibling;
    if (twin) {
      dropUpTo(twin);
      next = twin.nextSibling;
      update(twin, child);
    } else {
      element.insertBefore(child, next);
    }
  }
  dropUpTo(null);
}

// While a part is marked `data-live="on"`, fetch the page again and update every live part.
// A page that is drawn just as a job ends is half old and no longer live, so one more look follows.
async function refresh(owesALook) {
  const isLive = Boolean(document.querySelector('[data-live="on"]'));
  if (!isLive && !owesALook) return;
  try {
    const fresh = document.hidden ? null : await fetchPage();
    if (fresh) owesALook = isLive;
    // A part that has gained a script, such as a match's replay, needs the page loaded anew.
    if (fresh?.querySelector("[data-live] script")) return location.reload();
    for (const part of fresh ? document.querySelectorAll("[data-live]") : []) {
      const freshPart = fresh.getElementById(part.id);
      if (!freshPart) continue;
      localiseTimes(freshPart);
      update(part, freshPart);
    }
    document.dispatchEvent(new Event("refreshed"));
  } catch {
    // The server is restarting, or the network is down. The next try will tell.
  }
  setTimeout(refresh, REFRESH_MS, owesALook);
}

// The editor keeps what was typed in this browser, which the next person at it must not find.
function forgetDrafts(event) {
  const own = Object.keys(localStorage).filter((key) => key.startsWith(`draft ${document.body.dataset.user} `));
  if (own.length && !confirm("This browser holds code that you typed and have not uploaded. Sign out, and delete it?")) return event.preventDefault();
  for (const key of own) localStorage.removeItem(key);
}

function keepForecast(form) {
  let latest = 0;
  form.addEventListener("change", async () => {
    const body = new FormData(form);
    body.set("forecast", "");
    body.delete("form_key"); // it changes nothing, so it need not be guarded against repeats
    const asked = ++latest;
    const fresh = await fetchPage({ method: "POST", body }).catch(() => null);
    const forecast = fresh?.getElementById("forecast");
    if (forecast && asked === latest) document.getElementById("forecast").replaceChildren(...forecast.childNodes);
  });
}

// An open submenu closes when the visitor turns to anything else, or presses Escape.
function closeSubmenus(event) {
  for (const submenu of document.querySelectorAll(".submenu[open]")) {
    const isInside = submenu.contains(event.target);
    if (event.key ? event.key !== "Escape" : isInside) continue;
    submenu.open = false;
    if (isInside) submenu.querySelector("summary").focus();
  }
}

for (const type of ["click", "focusin", "keydown"]) document.addEventListener(type, closeSubmenus);
document.addEventListener("change", showChosenGame);
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
for (const form of document.querySelectorAll("form[data-signs-out]")) form.addEventListener("submit", forgetDrafts);
localiseTimes(document);
guessTimeZone();
showChosenGame();
document.getElementById("forecast") && keepForecast(document.getElementById("forecast").closest("form"));
// The page that follows an upload may be such a one from the start.
setTimeout(refresh, REFRESH_MS / 2, Boolean(document.querySelector("#verdict, #entry")));
