// The story so far. An entry's element is kept from one view to the next, so a long story costs no more to go on with.

import { changes } from "./actions.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { face, tintOf } from "./parts.js";
import { address } from "./session.js";
import { t } from "./texts.js";

function said({ who, mood, text, person }, portrait) {
  return h(
    "div.say",
    tintOf(person ?? who),
    face(who, portrait),
    h("div", h("p.who", h("bdi", who), mood && [" ", h("small", mood)]), h("p", text)),
  );
}

function notice({ title, text, targetKind, target }) {
  const words = h("span", title && h("strong", title), " ", text);
  if (targetKind !== "knowledge") return h("p.notice", icon("star"), words);
  return h("a.notice", { href: address("knowledge", { node: target }) }, icon("bookmark"), words, icon("arrow"));
}

function ending({ title, text }) {
  return h("div.ending", icon("star"), h("h2", title || t("THE_END")), text && h("p", text));
}

function told({ line, title, changes: changed, portrait }) {
  if (changed) return changes(changed);
  if (!line) return h("p.told-deed", h("span", title));
  if (line.type === "say") return said(line, portrait);
  if (line.type === "notify") return notice(line);
  if (line.type === "end") return ending(line);
  return h("p", { class: `told-${line.type}` }, line.text);
}

const isSilent = ({ line }) => line && !line.text && !line.title && line.type !== "end";

export function transcript() {
  const element = h("section.transcript", { "aria-label": t("STORY_SO_FAR") });
  let drawn = new Map();

  /** Gives the first element that the latest step has added. */
  function update(entries, edition) {
    const before = drawn;
    const fresh = [];
    drawn = new Map();
    for (const { isNew, ...entry } of entries.filter((each) => !isSilent(each))) {
      const identity = JSON.stringify([entry, entry.portrait && edition]);
      const child = before.get(identity) ?? told(entry);
      child.classList.toggle("fresh", Boolean(isNew));
      if (isNew) child.style.setProperty("--order", Math.min(fresh.push(child) - 1, 8));
      drawn.set(identity, child);
    }
    for (const [identity, child] of before) if (!drawn.has(identity)) child.remove();
    let next = element.firstChild;
    for (const child of drawn.values()) {
      if (child === next) next = next.nextSibling;
      else element.insertBefore(child, next);
    }
    return fresh[0];
  }

  return { element, update };
}
