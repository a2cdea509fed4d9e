// The copies of the game, and a new game.

import { button, forgetTyped, input } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { dotted, section } from "./parts.js";
import { refresh, send, visit } from "./session.js";
import { date, t } from "./texts.js";

const thenPlay = async (command) => (await send(command)) && visit("story");
export const startAgain = () => thenPlay({ do: "restart" });

function thisGame({ file, longestName }) {
  function keep() {
    forgetTyped("name");
    send({ do: "save", name: name.value });
  }
  const name = input(
    "name",
    { type: "text", dir: "auto", maxlength: longestName, placeholder: t("NAME"), "aria-label": t("NAME_OF_COPY") },
    "",
    keep,
  );
  return h(
    "article.card",
    h("h2", t("THIS_GAME")),
    h("p.quiet", t("EVERY_STEP_SAVED"), " ", h("code", file)),
    section(t("KEEP_COPY"), h("div.buttons", name, button(t("SAVE_COPY"), keep, { kind: "primary" }))),
    section(t("START_AGAIN"), h("p.quiet", t("GAME_IS_KEPT")), h("div.buttons", button(t("NEW_GAME"), startAgain))),
  );
}

function copy({ slot, time, clock, jobName, placeName, isUnreadable }) {
  return h(
    "li.entry.copy",
    h(
      "div",
      h("strong", { translate: "no" }, h("bdi", slot)),
      h("p", isUnreadable ? t("UNREADABLE_COPY") : dotted(clock, jobName, placeName)),
      h("small", h("time", date(time))),
    ),
    button(t("LOAD"), () => thenPlay({ do: "load", name: slot }), { name: t("LOAD_COPY", { name: slot }) }),
    button(
      icon("bin"),
      { do: "delete", name: slot },
      { kind: "plain", name: t("DELETE_COPY", { name: slot }), warning: t("DELETE_WARNING") },
    ),
  );
}

export function saves() {
  const element = h("div.cards.pair");

  function update({ shown }) {
    const { copies } = shown;
    fill(
      element,
      thisGame(shown),
      h(
        "article.card",
        h("h2", t("SAVED_GAMES")),
        copies.length ? h("ul.ruled", copies.map(copy)) : h("p.quiet", t("NO_COPIES")),
      ),
    );
    // The session looks into only a few unknown copies at a time.
    if (copies.some(({ clock, isUnreadable }) => !clock && !isUnreadable)) refresh();
  }

  return { element, update };
}
