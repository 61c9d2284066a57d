// Code that has been typed and not yet stored by the arena, kept in this browser for one account.
// A draft is { text, name, version, at, sent }. Signing out removes them, in site.js.
const PREFIX = `draft ${document.body.dataset.user} `;

// Spaces at the ends of lines do not count, since storing a bot may change them.
export function isSameCode(one, other) {
  const tidy = (code) => code.split("\n").map((line) => line.trimEnd()).join("\n").trim();
  return tidy(one) === tidy(other);
}

export function read(place) {
  try {
    const draft = JSON.parse(localStorage.getItem(PREFIX + place));
    return typeof draft?.text === "string" ? draft : null;
  } catch {
    return null; // the browser allows no storage
  }
}

// Keeps the draft, or with null, forgets it. Says whether the browser did so: it may be full.
export function write(place, draft) {
  try {
    if (draft) localStorage.setItem(PREFIX + place, JSON.stringify({ ...draft, at: Date.now() }));
    else localStorage.removeItem(PREFIX + place);
    return true;
  } catch {
    return false;
  }
}

// Forgets the drafts that were sent, from whichever page, and have become this stored code.
export function forgetSent(stored) {
  for (const place of places()) {
    const draft = read(place);
    if (draft?.sent && isSameCode(draft.text, stored)) write(place, null);
  }
}

function places() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
