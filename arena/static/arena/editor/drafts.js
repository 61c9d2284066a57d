// Code that has been typed and not yet stored by the arena, kept in this browser for one account.
// A draft is { text, name, version, at, sent }. Signing out removes them, in site.js.
const PREFIX = `draft ${document.body.dataset.user} `;
const PLAIN_BOX = "plain box";

// Spaces at the ends of lines do not count, since storing a bot may change them.
export function isSameCode(one, other) {
  const tidy = (code) => code.split("\n").map((line) => line.trimEnd()).join("\n").trim();
  return tidy(one) === tidy(other);
}

// A browser may allow no storage, or have none left.
function attempt(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

export function read(place) {
  const draft = attempt((store) => JSON.parse(store.getItem(PREFIX + place)), null);
  return typeof draft?.text === "string" ? draft : null;
}

// Keeps the draft, or with null, forgets it. Says whether the browser did so.
export function write(place, draft) {
  return attempt((store) => {
    if (draft) store.setItem(PREFIX + place, JSON.stringify({ ...draft, at: Date.now() }));
    else store.removeItem(PREFIX + place);
    return true;
  }, false);
}

// Forgets the drafts that were sent, from whichever page, and have become this stored code.
export function forgetSent(stored) {
  for (const key of attempt(Object.keys, []).filter((each) => each.startsWith(PREFIX))) {
    const place = key.slice(PREFIX.length);
    if (read(place)?.sent && isSameCode(read(place).text, stored)) write(place, null);
  }
}

export const prefersPlainBox = () => attempt((store) => store.getItem(PLAIN_BOX) === "true", false);
export const preferPlainBox = (wanted) => attempt((store) => store.setItem(PLAIN_BOX, wanted));
