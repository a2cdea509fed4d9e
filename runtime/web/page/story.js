// The story so far and the choice that waits, with what the player can do beside them.

import { fill, h } from "./dom.js";
import { address, send } from "./game.js";
import { icon } from "./icons.js";
import { action, button, career, folding, reason, section, timed } from "./parts.js";
import { room } from "./room.js";

const WAIT = { hours: 1, minHours: 0, maxHours: null };
const hue = (name) => [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);

function entry(line) {
  if (line.type === "say") {
    return h("div.say", { "--hue": String(hue(line.who)) },
      h("span.face", { "aria-hidden": "true" }, [...line.who.split(" ").at(-1)][0]),
      h("div", h("p.who", line.who, line.mood && h("small", ` ${line.mood}`)), h("p", line.text)));
  }
  if (line.type !== "notify") return h("p", { class: `told-${line.type}` }, line.text);
  const words = h("span", line.title && h("strong", line.title), line.title && line.text && ": ", line.text);
  if (line.targetKind !== "knowledge") return h("p.notice", icon("star"), words);
  return h("a.notice", { href: address("knowledge", { node: line.target }) }, icon("bookmark"), words, icon("arrow"));
}

function option({ n, text, why }, index) {
  const label = [h("kbd", { "aria-hidden": "true" }, index + 1), h("span", text, reason(why))];
  return button(label, { do: "choose", n }, { why, kind: "option", key: `option ${index}` });
}

function deed(info) {
  if (!info.needsTarget) return action(info);
  return h("a.deed", { href: "#knowledge" }, h("span", info.name), h("span.hours", "Pick a subject", icon("arrow")));
}

export function story() {
  const lines = h("div.transcript", { role: "region", "aria-label": "The story so far" });
  const options = h("div.options", { role: "group", "aria-label": "Your choice" });
  const scroller = h("div.reading", { tabindex: "0" }, lines, options);
  const side = h("aside.side.doings", { "aria-label": "What you can do" });
  let choice = null;

  function update(view) {
    const wasWaiting = choice !== null, entries = view.story.map(entry), fresh = entries.slice(entries.length - view.news.length);
    choice = view.choice;
    fill(lines, entries, !entries.length && !choice && h("div.empty", icon("story"), h("h2", view.clock), h("p", "The day is yours. Pick something to do, or open the bookmark to see what you could learn.")));
    fill(options, choice?.options.map(option));
    fill(side,
      view.room && room(view.room),
      view.career && career(view.career),
      section("Let time pass", timed("wait", "Wait", WAIT, { do: "wait" })),
      // The base game's long list comes last, so that it does not bury what the mods add.
      view.actions.toReversed().map(([mod, actions]) => folding(mod, actions.map(deed))));
    side.inert = choice !== null;
    if (!view.isNew && !view.isOpening) return;
    // Show the end, unless that would hide the start of what is new.
    scroller.scrollTop = Math.min(scroller.scrollHeight, fresh.length ? fresh[0].offsetTop - 16 : Infinity);
    const next = choice ? options.querySelector("button:not([aria-disabled])") : wasWaiting && side.querySelector("button");
    if (next) next.focus({ preventScroll: true });
  }

  function press(event) {
    const picked = /^[1-9]$/.test(event.key) && choice?.options[event.key - 1];
    if (picked) send({ do: "choose", n: picked.n });
  }

  return { element: h("div.story", scroller, side), update, press };
}
