// Scrolling lists that stay at their newest line, unless the reader has scrolled back.
const NEAR_END_PX = 60;

const states = new WeakMap();

function stateOf(list) {
  if (states.has(list)) return states.get(list);
  const state = { following: true, height: list.clientHeight };
  states.set(list, state);
  // A keyboard, or a move between the lobby and the table, scrolls a list without its reader's doing.
  list.addEventListener("scroll", () => {
    if (list.clientHeight !== state.height) return;
    state.following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
  });
  new ResizeObserver(() => {
    state.height = list.clientHeight;
    state.following ||= !state.height;
    if (state.following) showNewest(list);
  }).observe(list);
  return state;
}

export function showNewest(list) {
  stateOf(list).following = true;
  list.scrollTop = list.scrollHeight;
}

export function appendFollowing(list, items, keep) {
  const { following } = stateOf(list);
  list.append(...items);
  while (list.children.length > keep) list.firstElementChild.remove();
  if (following) showNewest(list);
}
