// Passing notices, and what a screen reader is told.

import { changes } from "./actions.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { address, visit } from "./session.js";
import { t } from "./texts.js";

const MOST_TOASTS = 3;
const TOAST_MS = 9000;
const toasts = document.getElementById("toasts");
const spoken = document.getElementById("spoken");

/** A toast of the kind "passing" goes with the next step. */
function toast(kind, content) {
  const close = h(
    "button.plain",
    { type: "button", "aria-label": t("CLOSE_NOTICE"), onclick: () => element.remove() },
    icon("cross"),
  );
  const element = h(`div.toast.${kind}`, content, close);
  const expire = () => (element.matches(":hover, :focus-within") ? setTimeout(expire, TOAST_MS) : element.remove());
  element.querySelector("a")?.addEventListener("click", () => element.remove());
  toasts.setAttribute("aria-label", t("NOTIFICATIONS"));
  toasts.append(element);
  while (toasts.children.length > MOST_TOASTS) toasts.firstChild.remove();
  setTimeout(expire, TOAST_MS);
}

const speak = (lines) =>
  fill(
    spoken,
    lines.map((line) => h("p", line)),
  );

export function refuse(why) {
  toast("passing.refusal", h("p", icon("lock"), h("span", why)));
  speak([why]);
}

/** What the story tells need not be told twice. */
export function clearNews() {
  for (const element of toasts.querySelectorAll(".news")) element.remove();
}

const isScene = ({ line }) => ["say", "narrate", "print", "end"].includes(line?.type);

/** The story shows its own news. Elsewhere a scene brings the player back to it, and the rest are toasts. */
export function announce(view) {
  const { news, notices } = view;
  for (const element of toasts.querySelectorAll(".passing")) element.remove();
  const words = ({ line, title, changes: changed }) =>
    changed ? changes(changed).textContent : [title, line?.who, line?.title, line?.text].filter(Boolean).join(": ");
  speak([...news.map(words), ...notices]);
  for (const notice of notices) toast("passing", h("p", icon("tick"), h("span", notice)));
  if (view.asked.screen === "story" || !news.length) return;
  if (
    view.isOwn &&
    view.asked.screen !== "title" &&
    (news.some(isScene) || (view.choice && view.asked.screen !== "settings"))
  )
    return visit("story");
  const deed = news.find((entry) => entry.title);
  const changed = news.find((entry) => entry.changes);
  if (deed)
    toast(
      "passing.news",
      h("div", icon("tick"), h("div", h("strong", deed.title), changed && changes(changed.changes))),
    );
  for (const { line } of news.filter((entry) => entry.line?.type === "notify").slice(1 - MOST_TOASTS)) {
    const text = h("span", line.title && h("strong", line.title), " ", line.text);
    const isNode = line.targetKind === "knowledge";
    toast(
      "news",
      isNode
        ? h("a", { href: address("knowledge", { node: line.target }) }, icon("bookmark"), text)
        : h("p", icon("star"), text),
    );
  }
}
