// Shows each view that the session gives on its screen, and hands out the keys.

import { destinations, drawFrame, drawTroubles } from "./frame.js";
import { growth } from "./growth.js";
import { journal } from "./journal.js";
import { knowledge } from "./knowledge.js";
import { panel } from "./panel.js";
import { people } from "./people.js";
import { saves } from "./saves.js";
import { follow, held, on, refresh, send } from "./session.js";
import { settings } from "./settings.js";
import { playMusic, playSounds } from "./sound.js";
import { story } from "./story.js";
import { setLanguage, t } from "./texts.js";
import { title } from "./title.js";
import { announce, clearNews, refuse } from "./toasts.js";
import { work } from "./work.js";

const MAKERS = { title, story, knowledge, work, journal, people, growth, panel, saves, settings };
const container = document.getElementById("screen");
/** The screens that have been opened in the present language. */
const made = new Map();
let game = null;
let latest = null;
let soundedTurn = null;

function show(view) {
  if (view.frame && setLanguage(view.frame)) made.clear();
  game = view.frame ?? game;
  const { screen: name } = view.asked;
  if (name === "title" && !game.title) {
    held.frame = "";
    return location.replace("#story");
  }
  if (!made.has(name)) made.set(name, MAKERS[name]());
  const screen = made.get(name);
  latest = Object.assign(view, { game, isOpening: container.firstChild !== screen.element });
  drawFrame(view);
  if (view.isOpening) container.replaceChildren(screen.element);
  if (view.isOpening && name === "story") clearNews();
  screen.update(view);
  playMusic(view.music);
  if (view.isNew) announce(view);
  const isFirstPassage = name === "story" && !view.canUndo;
  if ((isFirstPassage || (view.isOwn && view.isNew)) && view.turn !== soundedTurn) {
    soundedTurn = view.turn;
    playSounds(view.news.map((entry) => entry.sound).filter(Boolean));
  }
  if (view.why) refuse(view.why);
}

function showConnection(state) {
  if (!latest) return;
  const titles = { slow: t("SERVER_SLOW"), lost: game.isPacked ? t("PROGRAM_STOPPED") : t("SERVER_STOPPED") };
  drawTroubles(state in titles ? [{ title: titles[state], faults: [] }] : latest.troubles);
}

function press(event) {
  if (event.repeat && event.key === "Enter" && event.target.matches("button, input")) event.preventDefault();
  if (!latest || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.closest("input:not(.switch), select, dialog") || latest.asked.screen === "title") return;
  const key = event.key.toLowerCase();
  const wanted = destinations(latest).find((each) => each.key === key && !each.isCurrent);
  if (wanted) location.hash = wanted.href;
  else if (key === "u") send({ do: "undo" });
  else made.get(latest.asked.screen).press?.(event);
}

on("view", show);
on("refusal", refuse);
on("connection", showConnection);
addEventListener("keydown", press);
addEventListener("hashchange", refresh);

await refresh();
follow();
