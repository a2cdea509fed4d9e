// The line to the server: the address says which screen is wanted, and each reply is a whole view of it.

const SCREENS = ["story", "knowledge", "work", "journal", "growth", "saves"];
const POLL_MS = 300;

export const changes = new EventTarget();
export const held = { edition: "", named: "" };
let turn = null;
let queue = Promise.resolve();
let commanding = false;
let lost = false;

const tell = (name, detail) => changes.dispatchEvent(new CustomEvent(name, { detail }));

export function place() {
  const [screen, query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), screen: SCREENS.includes(screen) ? screen : "story" };
}

export function address(screen, keys = {}) {
  const query = new URLSearchParams(Object.entries(keys).filter(([, value]) => value && value !== "player"));
  return query.size ? `#${screen}?${query}` : `#${screen}`;
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  if (lost !== !response) tell("connection", (lost = !response));
  if (!response) return null;
  if (response.headers.get("content-type") === "application/json") return response.json();
  tell("refusal", await response.text());
  return null;
}

/** One exchange at a time, so that an older view never replaces a newer one. */
function inOrder(exchange) {
  return (queue = queue.then(exchange).catch(reportError));
}

async function show(path, options) {
  const asked = place();
  const view = await request(`${path}?${new URLSearchParams({ ...asked, ...held })}`, options);
  if (!view) return;
  view.isNew = turn !== null && view.turn !== turn;
  view.screen = asked.screen;
  turn = view.turn;
  tell("view", view);
}

export const refresh = () => inOrder(() => show("api/view"));

/** Only the chosen node's details. Nothing is given if another has been chosen meanwhile. */
export async function nodeDetails() {
  const hash = location.hash;
  const view = await request(`api/view?${new URLSearchParams({ ...place(), screen: "node" })}`);
  return hash === location.hash && view?.turn === turn ? view : null;
}

/** A command names the turn that was on the screen, and the server refuses it if that is over. */
export async function send(command) {
  if (commanding) return;
  commanding = true;
  document.body.classList.add("busy");
  const body = JSON.stringify({ ...command, turn });
  await inOrder(() => show("api/command", { method: "POST", body }));
  document.body.classList.remove("busy");
  commanding = false;
}

/** Notices reloaded mods, moves made in another tab, and a server that stops or returns. */
export async function follow() {
  if (!document.hidden && !commanding) {
    const latest = await request("api/turn");
    if (latest && latest !== turn) await refresh();
  }
  setTimeout(follow, lost ? 3 * POLL_MS : POLL_MS);
}
