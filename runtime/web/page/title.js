// The title screen.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { picture } from "./parts.js";
import { startAgain } from "./saves.js";
import { visit } from "./session.js";
import { t } from "./texts.js";

export function title() {
  const backdrop = h("div.backdrop", { "aria-hidden": "true" });
  const menu = h("div.menu");

  function update(view) {
    const { image, canContinue, hasCopies } = view.shown;
    const toStory = () => visit("story");
    if (view.frame || view.isOpening) fill(backdrop, image && picture(image));
    fill(
      menu,
      h("h1", view.game.title),
      canContinue && button([t("CONTINUE"), h("small", view.clock)], toStory, { name: t("CONTINUE") }),
      button(t("NEW_GAME"), canContinue ? startAgain : toStory),
      button(t("LOAD"), () => visit("saves"), { why: hasCopies ? null : t("NO_COPIES") }),
      button(t("SETTINGS"), () => visit("settings")),
    );
    if (view.isOpening) menu.querySelector("button").focus();
  }

  return { element: h("div.title-screen", backdrop, menu), update };
}
