// The Story screen: the picture, the story so far and the choice that waits, and what the player can do.

import { offer, timed } from "./actions.js";
import { button, forgetTyped, input, reason } from "./controls.js";
import { fill, h } from "./dom.js";
import { career, empty, folding, picture, section } from "./parts.js";
import { room } from "./room.js";
import { startAgain } from "./saves.js";
import { held, refresh, send, visit } from "./session.js";
import { t } from "./texts.js";
import { transcript } from "./transcript.js";

const FADE_MS = 600;

/** A place for one picture. A new one fades in over the old, which goes once it is covered. */
function pictureFrame(selector) {
  const element = h(selector, { "aria-hidden": "true" });
  let shown = "";
  function update(name, edition) {
    const wanted = name ? `${edition} ${name}` : "";
    if (wanted === shown) return;
    shown = wanted;
    for (const old of element.children) {
      old.classList.add("leaving");
      setTimeout(() => old.remove(), FADE_MS);
    }
    if (name) element.append(picture(name));
  }
  return { element, update };
}

function option({ n, text, why }, index) {
  const label = [h("kbd", { "aria-hidden": "true" }, index < 9 && index + 1), h("span", text, reason(why))];
  return button(label, { do: "choose", answer: n }, { why, kind: "option", key: `option ${index}` });
}

function question({ prompt, default: usual }, longest) {
  const key = `answer ${prompt}`;
  const submit = async () => (await send({ do: "choose", answer: field.value })) && forgetTyped(key);
  const field = input(
    key,
    { type: "text", id: "answer", dir: "auto", placeholder: usual, autocomplete: "off" },
    "",
    submit,
  );
  const limit = h("small", { hidden: true }, t("AT_MOST", { n: longest }));
  field.addEventListener("input", () => limit.toggleAttribute("hidden", [...field.value].length <= longest));
  return h(
    "div.question",
    h("label", { for: "answer" }, prompt),
    h("div.buttons", field, button(t("ANSWER"), submit, { kind: "primary" })),
    limit,
  );
}

function whatWaits({ choice, hasEnded, canUndo, shown }) {
  if (hasEnded) {
    return h(
      "div.buttons.afterwards",
      button(t("NEW_GAME"), startAgain, { kind: "primary" }),
      canUndo && button(t("GO_BACK"), { do: "undo" }, { key: "back" }),
      button(t("LOAD"), () => visit("saves")),
    );
  }
  if (!choice) {
    return shown.scenesAside.map(({ id, actor }) =>
      h("div.aside", h("p", t("SET_ASIDE"), " ", h("code", id)), button(t("START_AFRESH"), { do: "scene", id, actor })),
    );
  }
  return [
    choice.prompt === undefined ? choice.options.map(option) : question(choice, shown.longestAnswer),
    h("p.leave", button(t("LEAVE_SCENE"), { do: "leave" }, { kind: "plain", warning: t("LEAVE_WARNING") })),
  ];
}

function doings(view) {
  const { shown } = view;
  return [
    shown.room && room(shown),
    shown.career && career(shown.career, view),
    shown.groups.map(({ id, name, offers }) =>
      folding(
        id,
        name,
        offers.map((each) => offer(each)),
      ),
    ),
    section(
      t("LET_TIME_PASS"),
      timed("wait", t("WAIT"), { hours: 1, minHours: 0, maxHours: shown.longestWait }, { do: "wait" }),
    ),
  ];
}

export function story() {
  const lines = transcript();
  const backdrop = pictureFrame("div.backdrop");
  const figure = pictureFrame("div.figure");
  const top = h("div.top");
  const options = h("div.options", { role: "group", "aria-label": t("YOUR_CHOICE") });
  const scroller = h("div.reading", { tabindex: "0" }, top, lines.element, options);
  const side = h("aside.side.doings", { "aria-label": t("WHAT_YOU_CAN_DO") });
  const element = h("div.story", backdrop.element, scroller, figure.element, side);
  let choice = null;
  let turn = null;

  async function showEarlier() {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    held.whole = true;
    await refresh();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  function update(view) {
    const { shown } = view;
    const wasWaiting = choice !== null;
    choice = view.choice;
    element.classList.toggle("pictured", Boolean(shown.background || shown.portrait));
    element.classList.toggle("absorbed", Boolean(view.lock));
    backdrop.update(shown.background, view.edition);
    figure.update(shown.portrait, view.edition);
    const fresh = lines.update(shown.entries, view.edition);
    fill(
      top,
      shown.hasEarlier && button(t("SHOW_EARLIER"), showEarlier, { kind: "plain" }),
      !lines.element.firstChild && !view.lock && empty("story", h("h2", view.clock), h("p", t("DAY_IS_YOURS"))),
    );
    if (view.turn !== turn) fill(options, whatWaits(view)); // else an answer may be half typed
    turn = view.turn;
    fill(side, !view.lock && doings(view));
    if (!view.isNew && !view.isOpening) return;
    held.whole = false;
    // Show the end, unless that would hide the start of what is new.
    scroller.scrollTop = Math.min(scroller.scrollHeight, fresh ? fresh.offsetTop - 48 : Number.POSITIVE_INFINITY);
    const next = choice ? options.querySelector("input, .option:not([aria-disabled])") : wasWaiting && scroller;
    if (next) next.focus({ preventScroll: true });
  }

  function press(event) {
    const picked = /^[1-9]$/.test(event.key) && choice?.options[event.key - 1];
    if (picked) send({ do: "choose", answer: picked.n });
  }

  return { element, update, press };
}
