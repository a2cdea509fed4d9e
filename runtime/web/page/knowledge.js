// The Knowledge screen: the tree, the chosen node's details, and the job under them.

import { nodeDetailsPanel } from "./details.js";
import { count, fill, h } from "./dom.js";
import { address, held, nodeDetails, place } from "./game.js";
import { icon } from "./icons.js";
import { career, personPicker } from "./parts.js";
import { Tree } from "./tree.js";

const ZOOM_STEP = 1.25;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function knowledge() {
  const tree = new Tree(choose);
  const picker = personPicker();
  const details = h("section.details", { "aria-label": "Chosen node", tabindex: "-1" });
  const job = h("div.job");
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the tree", oninput: find, onkeydown: step });
  const tally = h("output.quiet");
  const fields = h("select", { "aria-label": "Go to a field", onchange: () => choose(tree.chart.panels[fields.value].nodes[0].id) });
  const tool = (symbol, name, onclick) => h("button", { type: "button", "aria-label": name, title: name, onclick }, icon(symbol));
  const zoom = h("div.zoom",
    tool("minus", "Zoom out", () => tree.zoomBy(1 / ZOOM_STEP)),
    tool("plus", "Zoom in", () => tree.zoomBy(ZOOM_STEP)),
    tool("fit", "Show the whole tree", () => tree.fit()));
  const element = h("div.knowledge",
    h("div.chart", h("div.toolbar", h("label.search", icon("search"), search, tally), fields, picker.element, zoom), tree.element),
    h("aside.side", details, job));
  let found = [];

  tree.element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    (details.querySelector("button") ?? details).focus();
  });
  details.addEventListener("keydown", (event) => event.key === "Escape" && tree.element.focus());

  function mark(id, reveal) {
    tree.choose(id, reveal);
    fields.value = tree.chart.panels.indexOf(tree.chosen?.panel);
    history.replaceState(null, "", address("knowledge", { node: id, person: place().person }));
  }

  function describe(view) {
    const isAnother = details.dataset.node !== view.node?.id;
    fill(details, view.node ? nodeDetailsPanel(view.node, tree.chosen.panel, view.person === "player") : h("p.quiet", "No mod defines any knowledge."));
    details.dataset.node = view.node?.id;
    if (isAnother) details.scrollTop = 0;
  }

  async function choose(id) {
    mark(id, true);
    const view = await nodeDetails();
    if (view) describe(view);
  }

  function match() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const fits = (text) => words.every((word) => folded(text).includes(word));
    const all = words.length ? tree.chart.nodes.filter((node) => fits(`${node.name} ${node.id} ${node.panel.field.name}`)) : [];
    found = [...new Set([...all.filter((node) => fits(node.name)), ...all])];
    tally.textContent = words.length ? `${found.length} found` : "";
    tree.highlight(words.length ? found : null);
  }

  function find() {
    match();
    if (found.length) choose(found[0].id);
  }

  function step(event) {
    if (event.key === "Escape" || event.key === "ArrowDown") tree.element.focus();
    if (event.key === "Enter" && found.length) choose(found.at((found.indexOf(tree.chosen) + (event.shiftKey ? -1 : 1)) % found.length).id);
  }

  function update(view) {
    tree.update(view.drawing, view.standings);
    held.edition = view.edition;
    if (view.drawing) {
      fill(fields, tree.chart.panels.map(({ field, nodes }, index) => h("option", { value: String(index), title: count(nodes.length, "node") }, field.name)));
      if (search.value) match();
    }
    picker.update(view);
    fill(job, career(view.career, view.person === "player"));
    if (view.isOpening) tree.element.focus({ preventScroll: true });
    if (place().screen !== "knowledge") return;
    // The player may have chosen another node while this view was on its way.
    const wanted = place().node ?? tree.chosen?.id;
    if (wanted !== view.node?.id && tree.chart.byId.has(wanted)) return choose(wanted);
    mark(view.node?.id, view.isOpening || view.node?.id !== tree.chosen?.id);
    describe(view);
  }

  function press(event) {
    const keys = { "/": () => search.select(), "+": () => tree.zoomBy(ZOOM_STEP), "=": () => tree.zoomBy(ZOOM_STEP), "-": () => tree.zoomBy(1 / ZOOM_STEP), 0: () => tree.fit() };
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  }

  return { element, update, press };
}
