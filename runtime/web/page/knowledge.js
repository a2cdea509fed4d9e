// The Knowledge screen: the tree, the chosen node's details, and the job under them.

import { nodeDetailsPanel } from "./details.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { career, personPicker } from "./parts.js";
import { address, held, nodeDetails, place } from "./session.js";
import { t } from "./texts.js";
import { Tree } from "./tree.js";

const ZOOM_STEP = 1.25;
/** Without case, accents or punctuation, which a keyboard may not type as the mod has it. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|[\p{P}\u02bc`]/gu, "")
    .toLowerCase();

export function knowledge() {
  const tree = new Tree(choose);
  const picker = personPicker();
  const details = h("section.details", { "aria-label": t("CHOSEN_NODE"), tabindex: "-1" });
  const job = h("div.job");
  const search = h("input", {
    type: "search",
    placeholder: t("SEARCH_FIELD"),
    "aria-label": t("SEARCH_TREE"),
    oninput: find,
    onkeydown: step,
  });
  const tally = h("output.quiet");
  const fields = h("select", {
    "aria-label": t("GO_TO_FIELD"),
    onchange: () => choose(tree.chart.panels[fields.value].nodes[0].id),
  });
  const tool = (symbol, name, onclick) =>
    h("button", { type: "button", "aria-label": name, title: name, onclick }, icon(symbol));
  const zoom = h(
    "div.zoom",
    tool("minus", t("ZOOM_OUT"), () => tree.zoomBy(1 / ZOOM_STEP)),
    tool("plus", t("ZOOM_IN"), () => tree.zoomBy(ZOOM_STEP)),
    tool("fit", t("WHOLE_TREE"), () => tree.fit()),
  );
  const element = h(
    "div.knowledge",
    h(
      "div.chart",
      h("div.toolbar", h("label.search", icon("search"), search, tally), fields, picker.element, zoom),
      tree.element,
    ),
    h("aside.side", details, job),
  );
  let found = [];
  let targets = null;
  held.drawing = "";

  tree.element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") clearSearch();
    if (event.key !== "Enter") return;
    event.preventDefault();
    (details.querySelector("button") ?? details).focus();
  });
  details.addEventListener("keydown", (event) => event.key === "Escape" && tree.element.focus());

  function mark(id, reveal) {
    tree.choose(id, reveal);
    fields.value = tree.chart.panels.indexOf(tree.chosen?.panel);
    history.replaceState(null, "", address("knowledge", { node: id, person: place().person, action: place().action }));
  }

  function describe(chosen, lock) {
    const isAnother = details.dataset.node !== chosen?.node.id;
    fill(
      details,
      chosen
        ? nodeDetailsPanel(chosen, tree.chosen.panel, lock, place().action)
        : h("div", h("p.quiet", t("NO_KNOWLEDGE"))),
    );
    details.dataset.node = chosen?.node.id;
    if (isAnother) details.scrollTop = 0;
  }

  async function choose(id) {
    mark(id, true);
    const view = await nodeDetails();
    if (view) describe(view.shown, view.lock);
  }

  function match() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const fits = (text) => words.every((word) => folded(text).includes(word));
    const all = words.length ? tree.chart.nodes.filter((node) => fits(`${node.name} ${node.panel.field.name}`)) : [];
    found = [...new Set([...all.filter((node) => fits(node.name)), ...all])];
    tally.textContent = words.length ? t("FOUND", { n: found.length }) : "";
    tree.highlight(words.length ? found : targets?.map((id) => tree.chart.byId.get(id)));
  }

  function find() {
    match();
    if (found.length) choose(found[0].id);
  }

  function clearSearch() {
    search.value = "";
    match();
  }

  function step(event) {
    if (event.key === "Escape") clearSearch();
    if (event.key === "Escape" || event.key === "ArrowDown") tree.element.focus();
    if (event.key === "Enter" && found.length)
      choose(found.at((found.indexOf(tree.chosen) + (event.shiftKey ? -1 : 1)) % found.length).id);
  }

  function update(view) {
    const { drawing, standings, chosen } = view.shown;
    const isDimmed = Boolean(targets || view.shown.targets || search.value);
    targets = view.shown.targets;
    tree.update(drawing, standings);
    held.drawing = view.edition;
    if (drawing)
      fill(
        fields,
        tree.chart.panels.map(({ field }, index) => h("option", { value: String(index) }, field.name)),
      );
    if (isDimmed) match();
    picker.update(view);
    fill(job, career(view.shown.career, view));
    if (view.isOpening) tree.element.focus({ preventScroll: true });
    if (place().screen !== "knowledge") return;
    // The player may have chosen another node while this view was on its way.
    const wanted = place().node ?? (targets ? null : tree.chosen?.id);
    if (wanted !== chosen?.node.id && tree.chart.byId.has(wanted)) return choose(wanted);
    mark(chosen?.node.id, view.isOpening || chosen?.node.id !== tree.chosen?.id);
    describe(chosen, view.lock);
  }

  function press(event) {
    const keys = {
      "/": () => search.select(),
      "+": () => tree.zoomBy(ZOOM_STEP),
      "=": () => tree.zoomBy(ZOOM_STEP),
      "-": () => tree.zoomBy(1 / ZOOM_STEP),
      0: () => tree.fit(),
    };
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  }

  return { element, update, press };
}
