// A place is what a link to a replay names: `game`, `move`, `round`, `seat` and `rotations`.
// A round's deal has the number of the move before it, so only its `round` tells the two apart.

const START = { game: 1, move: 0, round: 0, seat: null, rotations: false };
const WRITE_EVERY_MS = 400; // Safari refuses over 100 changes of the address in 30 seconds

export const placeWith = (parts) => ({ ...START, ...parts });

// The place that a fragment such as "#game=2&move=9" names, or null if it is about something else.
export function readPlace(fragment) {
  const given = new URLSearchParams(fragment.slice(1));
  if (!Object.keys(START).some((name) => given.has(name))) return null;
  const number = (name, least) => {
    const value = parseInt(given.get(name), 10);
    return Number.isSafeInteger(value) && value >= least ? value : START[name];
  };
  return { game: number("game", 1), move: number("move", 0), round: number("round", 0), seat: number("seat", 0), rotations: given.has("rotations") };
}

export function fragmentOf({ game, move, round, seat, rotations }) {
  const parts = [`game=${game}`, `move=${move}`, round && `round=${round}`, seat !== null && `seat=${seat}`, rotations && "rotations"];
  return `#${parts.filter(Boolean).join("&")}`;
}

// The index of the first frame that is not before the place, or else of the last.
export function frameAt(frames, { move, round }) {
  const found = frames.findIndex((frame) => frame.move >= move && frame.round >= round);
  if (found < 0) return frames.length - 1;
  // A first round may be dealt after some moves, as Expoker's is, and these count as part of it.
  const next = frames[found + 1];
  return next?.move === move && next.round === round && frames[found].round === round ? found + 1 : found;
}

// The `move` and `round` by which `frameAt` finds this frame again.
export function pointOf(frames, index) {
  const { move, round } = frames[index];
  return { move, round: frames[index - 1]?.move === move ? round : 0 };
}

// Calls `open(place)` whenever a link or the Back button changes the address, with null for a bare one.
// Gives a function that puts a place in the address, without adding to the browser's history.
export function followAddress(open) {
  let wanted = null;
  let resting = null;

  function write() {
    resting = wanted && setTimeout(write, WRITE_EVERY_MS);
    if (wanted) history.replaceState(null, "", wanted);
    wanted = null;
  }

  addEventListener("hashchange", (event) => {
    const { hash } = new URL(event.newURL);
    const place = readPlace(hash);
    wanted = null;
    if (place || !hash) open(place);
  });
  return (place) => {
    wanted = fragmentOf(place);
    if (!resting) write();
  };
}
