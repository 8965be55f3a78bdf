// The address's fragment holds the whole state, so that any view can be bookmarked or sent.

// In a fixed order, so that one state has one address.
const KEYS = ["view", "by", "at", "arrows", "cycle", "filter", "sort", "entity", "from", "to"];

// What the side panel shows: an entity, or the arrow between two groups.
export const NO_PANEL = { entity: null, from: null, to: null };

export function route() {
  return { view: "overview", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

export function address(state) {
  const given = KEYS.map((key) => [key, state[key]]).filter(([, value]) => value != null && value !== "");
  return `#${new URLSearchParams(given)}`;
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
