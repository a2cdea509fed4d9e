// Music, sounds, and the control for their volume.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { assetAddress, giveUp } from "./session.js";
import { t } from "./texts.js";

const USUAL_VOLUME = 0.7;
const MOST_QUEUED = 4;
const music = h("audio", { id: "music", loop: true });
const effects = h("audio", { id: "sounds" });
document.body.append(music, effects);

let volume = Number(localStorage.getItem("volume") ?? USUAL_VOLUME);
let queued = [];

function setVolume(value) {
  volume = value >= 0 && value <= 1 ? value : USUAL_VOLUME;
  localStorage.setItem("volume", String(volume));
  // iOS ignores `volume`, but not `muted`.
  for (const player of [music, effects]) Object.assign(player, { volume, muted: volume === 0 });
  for (const control of document.querySelectorAll(".volume")) draw(control);
}

function start(player, name) {
  player.dataset.name = name;
  player.src = assetAddress(name);
  player.play().catch(() => {}); // a browser plays nothing before the first click or key, and a bad file raises `error`
}

/** The same piece goes on. Null stops it. */
export function playMusic(name) {
  if ((name ?? "") === (music.dataset.name ?? "")) return;
  if (name) return start(music, name);
  music.pause();
  delete music.dataset.name;
}

/** The sounds of one passage come one after another, and cut off those of the last. */
export function playSounds(names) {
  if (!names.length) return;
  queued = names.slice(0, MOST_QUEUED);
  playNext();
}

function playNext() {
  if (queued.length) start(effects, queued.shift());
}

function draw(control) {
  const [mute, slider] = control.children;
  mute.replaceChildren(icon(volume ? "loud" : "muted"));
  mute.setAttribute("aria-pressed", String(!volume));
  slider.value = volume;
}

export function volumeControl() {
  let before = USUAL_VOLUME;
  const toggle = () => {
    const wanted = volume ? 0 : before;
    before = volume || before;
    setVolume(wanted);
  };
  const control = h(
    "div.volume",
    h("button.plain", { type: "button", "aria-label": t("MUTE"), title: t("MUTE"), onclick: toggle }),
    h("input", {
      type: "range",
      min: "0",
      max: "1",
      step: "0.05",
      "aria-label": t("VOLUME"),
      oninput: ({ target }) => setVolume(Number(target.value)),
    }),
  );
  draw(control);
  return control;
}

for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => music.dataset.name && music.paused && music.play().catch(() => {}));
}
// Other errors are not the file's fault: Firefox raises one on a computer with no loudspeaker.
for (const player of [music, effects]) {
  const isBadFile = () => player.error.code === MediaError.MEDIA_ERR_SRC_NOT_SUPPORTED;
  player.addEventListener("error", () => isBadFile() && giveUp(player.dataset.name));
}
for (const end of ["ended", "error"]) effects.addEventListener(end, playNext);
setVolume(volume);
