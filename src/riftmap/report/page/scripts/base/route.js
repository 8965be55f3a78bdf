// The address's fragment holds the whole state, so that any view can be bookmarked or sent.

// In a fixed order, so that one state has one address.
const KEYS = ["view", "by", "at", "arrows", "cycle", "filter", "sort", "entity", "from", "to"];

// What the side panel shows: an entity, or the arrow between two groups.
export const NO_PANEL = { entity: null, from: null, to: null };

let parsed = {};

export function route() {
  const { hash } = location;
  if (parsed.hash !== hash) {
    parsed = { hash, state: { view: "overview", ...Object.fromEntries(new URLSearchParams(hash.slice(1))) } };
  }
  return parsed.state;
}

export function address(state) {
  const given = KEYS.filter((key) => state[key] != null && state[key] !== "");
  return `#${given.map((key) => `${key}=${encodeURIComponent(state[key])}`).join("&")}`;
}

// The present state with `changes`; null removes a key.
export function changed(changes) {
  return address({ ...route(), ...changes });
}

// Records a change that the view has already made, with no new step in the browser's history.
export function remember(changes) {
  history.replaceState(null, "", changed(changes));
  window.dispatchEvent(new Event("remembered"));
}
