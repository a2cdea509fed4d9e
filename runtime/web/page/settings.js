// The language, the volume, the mods and their settings, and a modder's tools.

import { button, reason, select, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { section } from "./parts.js";
import { send } from "./session.js";
import { volumeControl } from "./sound.js";
import { t } from "./texts.js";

const row = (name, note, control) => h("li.entry", h("div", h("p", name), note && h("small", note)), control);

function general({ shown, game }) {
  const languages = shown.languages.map(({ code, name }) => [code, name]);
  const spoken = languages.map(([code]) => code).findLast((code) => `${game.language}_`.startsWith(`${code}_`));
  const menu = select(t("LANGUAGE"), spoken ? languages : [[undefined, game.language], ...languages], spoken, (code) =>
    send({ do: "language", code }),
  );
  menu.translate = false;
  return h(
    "article.card",
    h("h2", t("GENERAL")),
    h("ul.ruled", row(t("LANGUAGE"), null, menu), game.hasSound && row(t("VOLUME"), null, volumeControl())),
  );
}

function setting({ id, name, text, kind, value, min, max, options }) {
  const command = (wanted) => ({ do: "setting", id, value: wanted });
  if (kind === "boolean") return row(name, text, toggle(name, value, command));
  if (kind === "choice")
    return row(
      name,
      text,
      select(
        name,
        options.map((each) => [each.value, each.name]),
        value,
        (wanted) => send(command(wanted)),
      ),
    );
  const onchange = ({ target }) => send(command(target.value));
  const field = h("input", {
    type: "number",
    step: "any",
    value: String(value),
    min,
    max,
    "aria-label": name,
    "data-key": id,
    onchange,
  });
  return row(
    name,
    [text, text && " ", min !== null && max !== null && t("FROM_TO", { min: String(min), max: String(max) })],
    field,
  );
}

const settingsOf = ({ name, settings }) => h("article.card", h("h2", name), h("ul.ruled", settings.map(setting)));

function mods({ mods: listed, modsFolder }) {
  function mod({ name, version, isOn, entry, isBroken }) {
    const state =
      entry === null ? !isOn && h("small", t("IS_OFF")) : toggle(name, isOn, (on) => ({ do: "mod", name: entry, on }));
    return row(name, isBroken ? t("CANNOT_LOAD") : version && h("code", version), state);
  }
  return h(
    "article.card",
    h("h2", t("MODS")),
    h("p.quiet", modsFolder ? [t("ADD_MODS"), " ", h("code", modsFolder)] : t("MODS_RELOAD")),
    h("ul.ruled", listed.map(mod)),
  );
}

export function settings() {
  const element = h("div.cards.loose");
  const trial = { id: null, actor: null };

  function tools({ seesAllMinds, scenes, crowd }, lock) {
    const others = crowd.people.slice(1).map(({ id, name }) => [id, name]);
    if (!scenes.includes(trial.id)) trial.id = scenes[0];
    const scene = select(
      t("SCENE"),
      scenes.map((id) => [id, id]),
      trial.id,
      (id) => Object.assign(trial, { id }),
    );
    scene.translate = false;
    return h(
      "article.card",
      h("h2", t("MODDERS_TOOLS")),
      h(
        "ul.ruled",
        row(
          t("SHOW_MINDS"),
          t("SHOW_MINDS_NOTE"),
          toggle(t("SHOW_MINDS"), seesAllMinds, (on) => ({ do: "minds", on })),
        ),
      ),
      scenes.length > 0 &&
        section(
          t("TRY_SCENE"),
          h(
            "div.buttons",
            scene,
            select(t("OTHER_PARTY"), [[null, t("WITH_NO_ONE")], ...others], trial.actor, (actor) =>
              Object.assign(trial, { actor }),
            ),
            button(t("PLAY_SCENE"), () => send({ do: "scene", ...trial }), { why: lock }),
          ),
          reason(lock),
        ),
    );
  }

  function update(view) {
    const { shown } = view;
    fill(
      element,
      general(view),
      shown.groups.map(settingsOf),
      mods(shown),
      shown.tools && tools(shown.tools, view.lock),
    );
  }

  return { element, update };
}
