// Pieces that several screens show.

import { button, reason } from "./controls.js";
import { between, fill, h, unseen } from "./dom.js";
import { icon } from "./icons.js";
import { address, assetAddress, giveUp, held, place, refresh, visit } from "./session.js";
import { t } from "./texts.js";

export const section = (title, ...parts) => h("section.part", h("h3", title), parts);
const listItem = (content) => h("li", content);
const rows = (contents) => h("ul.rows", contents.map(listItem));
export const list = (title, items, show) => items.length > 0 && section(title, rows(items.map((item) => show(item))));
export const meter = (share) => h("span.meter", { "--share": Math.max(0, Math.min(1, share)), "aria-hidden": "true" });
export const gauge = ({ value, min, max }) => min !== null && max > min && meter((value - min) / (max - min));
export const graded = (colour, ...words) => h("span.tag", { class: colour }, dotted(...words));
export const nodeLink = (id, ...parts) =>
  h("a", { href: address("knowledge", { node: id, person: place().person }) }, parts);
export const dotted = (...parts) =>
  between(
    parts.map((part) => (part || part === 0) && h("bdi", part)),
    " · ",
  );
export const empty = (symbol, ...parts) => h("div.empty", icon(symbol), parts);

/** Always an `img`, in which an SVG can run no script. */
export function picture(name, ...parts) {
  const image = h("img", { src: assetAddress(name), draggable: "false" }, parts);
  image.setAttribute("alt", "");
  image.addEventListener("error", () => {
    image.remove();
    giveUp(name);
  });
  return image;
}

const hue = (name) => [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);
export const tintOf = (name) => ({ "--hue": String(hue(name)) });

/** A person's portrait in small, or else their initial. */
export function face(name, portrait) {
  const initial = name.match(/(?:^|\s)\P{L}*(\p{L}\p{M}*)\S*$/u)?.[1] ?? "";
  return h("span.face", { "aria-hidden": "true" }, portrait ? picture(portrait) : initial.toLocaleUpperCase());
}

export function need({ id, text, score, met, hours }) {
  const standing = !met && dotted(score > 0 && t("NOW", { score }), hours && t("ABOUT_HOURS", { n: hours }));
  const label = [
    icon(met ? "tick" : "cross"),
    unseen(met ? t("MET") : t("NOT_MET")),
    " ",
    h("span", text),
    h("small", standing),
  ];
  return h("div.need", { class: met ? "met" : "unmet" }, id ? nodeLink(id, label) : h("span", label));
}

const folded = new Set();

/** A list that can be folded away, and stays so. */
export function folding(id, title, contents) {
  const ontoggle = (event) => (event.target.open ? folded.delete(id) : folded.add(id));
  return h(
    "details",
    { open: !folded.has(id), ontoggle },
    h("summary", { "data-key": `fold ${id}` }, h("h3", title)),
    rows(contents),
  );
}

/** The job that the view's person holds. */
export function career(job, view) {
  const isPlayer = view.person === "player";
  const title = isPlayer ? t("YOUR_JOB") : t("THEIR_JOB");
  if (!job) return section(title, h("p.quiet", t("NO_JOB"), " ", isPlayer && h("a", { href: "#work" }, t("SEE_JOBS"))));
  const lacking = job.lacking.map((text) => h("li.need.unmet", h("span", icon("cross"), h("span", text))));
  const isReady = job.nextRank && !lacking.length;
  const why = view.lock ?? job.cannotWork;
  return section(
    title,
    h(
      "p.rank",
      dotted(
        h("strong", job.rankName),
        job.name !== job.rankName && h("span.quiet", job.name),
        h("span.quiet", t("PAY", { pay: job.pay })),
      ),
    ),
    h("p", job.nextRank ? t("NEXT_RANK", { rank: job.nextRank }) : t("TOP_RANK")),
    lacking.length > 0 && h("ul", { "aria-label": t("STILL_NEEDED") }, lacking),
    isPlayer &&
      h(
        "div.buttons",
        button(t("WORK_SHIFT"), { do: "job", verb: "work" }, { why }),
        isReady && button(t("TAKE_PROMOTION"), { do: "job", verb: "promote" }, { kind: "primary", why: view.lock }),
      ),
    isPlayer && reason(why),
  );
}

/** A field that narrows a long list of people by name. */
export function personSearch() {
  function oninput({ target }) {
    held.named = target.value;
    refresh();
  }
  return h("input", { type: "search", placeholder: t("FIND_PERSON"), "aria-label": t("FIND_PERSON"), oninput });
}

/** Picks whose screen is shown, while the modder's switch is on. In a crowd, a search narrows the list. */
export function personPicker() {
  const select = h("select", { "aria-label": t("PERSON") });
  const find = personSearch();
  const element = h("div.picker", { hidden: true }, find, select);
  select.addEventListener("change", () => visit(place().screen, { node: place().node, person: select.value }));
  function update({ shown: { crowd }, person }) {
    element.hidden = !crowd;
    fill(
      select,
      crowd?.people.map(({ id, name }) => h("option", { value: id }, name)),
    );
    select.value = person;
    find.hidden = !crowd?.isPartial;
  }
  return { element, update };
}
