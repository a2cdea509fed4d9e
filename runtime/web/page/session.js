// The line to the session: the address says which screen is wanted, and each reply is a whole view of it.

const SCREENS = ["title", "story", "knowledge", "work", "journal", "people", "growth", "panel", "saves", "settings"];
const POLL_MS = 300;
const PATIENCE_MS = 4000;

const listeners = { view: [], connection: [], refusal: [] };
/** What the page adds to each request, beside its address. */
export const held = { frame: "", drawing: "", named: "", whole: false };
let turn = null;
let queue = Promise.resolve();
let isCommanding = false;
/** @type {"well" | "slow" | "lost"} */
let connection = "well";

export const on = (name, listener) => listeners[name].push(listener);

function tell(name, detail) {
  for (const listener of listeners[name]) listener(detail);
}

/** @returns {Record<string, string>} the screen in the address, and its keys */
export function place() {
  const [screen, query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), screen: SCREENS.includes(screen) ? screen : "title" };
}

export function address(screen, keys = {}) {
  const query = new URLSearchParams(
    Object.entries(keys).filter(([key, value]) => value && (key !== "person" || value !== "player")),
  );
  return query.size ? `#${screen}?${query}` : `#${screen}`;
}

export function visit(screen, keys = {}) {
  location.hash = address(screen, keys);
}

export const assetAddress = (name) => `assets/${name.split("/").map(encodeURIComponent).join("/")}?${held.frame}`;

function setConnection(state) {
  if (state === connection) return;
  connection = state;
  tell("connection", state);
}

/** A slow answer is still waited for, since the server may be in the middle of a long step. */
async function fetched(path, options) {
  const impatience = setTimeout(setConnection, PATIENCE_MS, "slow");
  try {
    const response = await fetch(path, options);
    const isJson = response.headers.get("content-type") === "application/json";
    const body = await (isJson ? response.json() : response.text());
    setConnection("well");
    if (isJson) return body;
    tell("refusal", body);
  } catch {
    setConnection("lost");
  } finally {
    clearTimeout(impatience);
  }
  return null;
}

const ask = (asked, rest = {}) =>
  fetched("api/session", { method: "POST", body: JSON.stringify({ asked: { ...asked, ...held }, ...rest }) });

/** One exchange at a time, so that an older view never replaces a newer one. */
function show(rest) {
  const exchange = async () => {
    const asked = place();
    const view = await ask(asked, rest);
    if (!view) return null;
    Object.assign(view, { asked, isNew: turn !== null && view.turn !== turn, isOwn: Boolean(rest.command) });
    turn = view.turn;
    held.frame = view.edition;
    tell("view", view);
    return view;
  };
  queue = queue.then(exchange).catch(reportError);
  return /** @type {Promise<any>} */ (queue);
}

export const refresh = () => show({});

/** An asset that arrived but could not be decoded is reported, so that the modder hears of it. */
export const giveUp = (name) => connection === "well" && show({ undecodable: name });

/** Only the chosen node's details. Nothing is given if another has been chosen meanwhile. */
export async function nodeDetails() {
  const hash = location.hash;
  const view = await ask({ ...place(), screen: "node" });
  return hash === location.hash && view?.turn === turn ? view : null;
}

/** A command names the turn that was on the screen, and is refused if that is over. True if it was carried out. */
export async function send(command) {
  if (isCommanding) return false;
  isCommanding = true;
  document.body.classList.add("busy");
  const view = await show({ command: { ...command, turn } });
  document.body.classList.remove("busy");
  isCommanding = false;
  return view?.why === null;
}

/** Notices reloaded mods, moves made in another tab, and a server that stops or returns. */
export async function follow() {
  if (!document.hidden && !isCommanding) {
    const latest = await fetched("api/turn");
    if (latest && latest !== turn && !isCommanding) await refresh();
  }
  setTimeout(follow, connection === "lost" ? 3 * POLL_MS : POLL_MS);
}
