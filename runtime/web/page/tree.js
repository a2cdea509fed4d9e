// The tree. Only what is in sight is in the document, so that its size hardly matters.

import { fill, h, svg } from "./dom.js";
import { fieldIcon, icon } from "./icons.js";

const COLUMN = 256, ROW = 62, WIDTH = 208, HEIGHT = 53, GAP = 12, EDGE = 12, CORNER = 10;
const INSET = (COLUMN - GAP - WIDTH) / 2;
const OVERSCAN = 120;
const MOST_ZOOM = 1.6, LEAST_READABLE = 0.8, DISTANT = 0.42;
const MOST_CROSS_LINKS = 16; // beyond this, a line between fields is drawn only for the chosen node
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A mod's colour is used only if it is plainly one: hex digits, a name, or rgb() or hsl() of numbers. */
function colourOf(field, place) {
  const plain = /^(#[0-9a-f]+|[a-z]+|(rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(field.color ?? "");
  return plain && CSS.supports("color", `oklch(from ${field.color} l c h)`) ? field.color : `oklch(0.78 0.13 ${(place * 137.5 + 60) % 360})`;
}

const boxed = ({ left, top, width, height }) => ({ "--x": `${left}px`, "--y": `${top}px`, "--w": `${width}px`, "--h": `${height}px` });

function readDrawing(drawing) {
  const panels = drawing.panels.map(({ place, field }, index) => ({
    field, tiers: place.tiers, colour: colourOf(field, index), nodes: [],
    left: EDGE + place.x * COLUMN, top: EDGE + place.y * ROW, width: place.tiers.length * COLUMN - GAP, height: place.height * ROW - GAP,
  }));
  const nodes = drawing.nodes.map(([id, name, kind, tier, panel, x, y], index) => ({
    id, name, kind, tier, index, panel: panels[panel], links: [],
    left: EDGE + x * COLUMN + INSET, top: EDGE + y * ROW - HEIGHT / 2, width: WIDTH, height: HEIGHT,
  }));
  const links = drawing.links.map(([start, end, score, lane]) => {
    const from = nodes[start], to = nodes[end];
    const rows = [from.top + HEIGHT / 2, to.top + HEIGHT / 2, ...lane.map((y) => EDGE + y * ROW)];
    if (from.panel !== to.panel) rows.push(from.panel.top, to.panel.top);
    const left = Math.min(from.left, to.left) - COLUMN / 4, top = Math.min(...rows);
    return { from, to, score, lane, left, top, width: Math.abs(from.left - to.left) + COLUMN * 1.5, height: Math.max(...rows) - top };
  });
  for (const node of nodes) node.panel.nodes.push(node);
  for (const link of links) for (const end of [link.from, link.to]) end.links.push(link);
  const reach = (start, size) => panels.reduce((most, panel) => Math.max(most, panel[start] + panel[size] + EDGE), 1);
  const tangled = links.filter((link) => link.from.panel !== link.to.panel).length > MOST_CROSS_LINKS;
  return { panels, nodes, links, tangled, byId: new Map(nodes.map((node) => [node.id, node])), width: reach("left", "width"), height: reach("top", "height") };
}

/** A line to another field keeps to the gaps between columns, and crosses over along the top of that field's panel. */
function routeBetweenFields({ from, to }) {
  const start = [from.left + WIDTH, from.top + HEIGHT / 2], end = [to.left, to.top + HEIGHT / 2];
  const out = start[0] + INSET + GAP / 2, back = end[0] - INSET - GAP / 2;
  const street = from.top > to.panel.top + to.panel.height ? from.panel.top - GAP / 2 : to.panel.top - GAP / 2;
  const points = [start, [out, start[1]], ...(out === back ? [] : [[out, street], [back, street]]), [back, end[1]], end];
  const toward = ([x, y], [otherX, otherY]) => [x + Math.sign(otherX - x) * CORNER, y + Math.sign(otherY - y) * CORNER];
  const corners = points.slice(1, -1).map((point, index) => `L${toward(point, points[index])}Q${point} ${toward(point, points[index + 2])}`);
  return `M${start}${corners.join("")}L${end}`;
}

function route({ from, to, lane }) {
  if (from.panel !== to.panel) return routeBetweenFields({ from, to });
  let x = from.left + WIDTH, y = from.top + HEIGHT / 2, d = `M${x} ${y}`;
  const curveTo = (nextX, nextY) => {
    const pull = Math.max(Math.min((nextX - x) / 2, 120), 28);
    d += `C${x + pull} ${y} ${nextX - pull} ${nextY} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY];
  };
  for (const row of lane) {
    curveTo(x + COLUMN - WIDTH, EDGE + row * ROW);
    d += `H${(x += WIDTH)}`;
  }
  curveTo(to.left, to.top + HEIGHT / 2);
  return d;
}

export class Tree {
  #lines = svg("svg.lines", { "aria-hidden": "true" });
  #panels = h("div", { "aria-hidden": "true" });
  #nodes = h("div", { role: "none" });
  #sheet = h("div.sheet", { role: "none" }, this.#panels, this.#lines, this.#nodes);
  #sizer = h("div.sizer", { role: "none" }, this.#sheet);
  element = h("div.tree", { role: "listbox", tabindex: "0", "aria-label": "Knowledge tree. The arrow keys choose a node." }, this.#sizer);
  #drawn = new Map();
  #standings = [];
  #zoom = 0;
  #frame = 0;
  #found = null;
  #onChoose;
  chart = readDrawing({ panels: [], nodes: [], links: [] });
  chosen = null;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.element.addEventListener("scroll", () => this.#drawSoon());
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("wheel", (event) => this.#pinch(event), { passive: false });
    this.element.addEventListener("pointerdown", (event) => this.#drag(event));
    new ResizeObserver(() => this.#drawSoon()).observe(this.element);
  }

  /** `drawing` is given only when the mods have changed. */
  update(drawing, standings) {
    if (drawing) this.chart = readDrawing(drawing);
    const changed = (node) => String(standings[node.index]) !== String(this.#standings[node.index]);
    this.#forget((thing) => drawing || !thing.id || changed(thing));
    this.#standings = standings;
    if (drawing) this.#scale(this.#zoom || Math.min(Math.max(this.#fitting(), LEAST_READABLE), 1.1));
  }

  choose(id, reveal) {
    const before = this.chosen;
    this.chosen = this.chart.byId.get(id) ?? null;
    this.#forget((thing) => [thing.from, thing.to].some((end) => end && (end === before || end === this.chosen)));
    for (const node of [before, this.chosen]) this.#drawn.get(node)?.setAttribute("aria-selected", node === this.chosen);
    if (this.chosen && reveal) this.#reveal(this.chosen);
    this.#draw();
    if (this.chosen) this.element.setAttribute("aria-activedescendant", `node-${this.chosen.index}`);
  }

  /** Dims every node but these. Null dims none. */
  highlight(nodes) {
    this.#found = nodes && new Set(nodes);
    this.#forget((thing) => thing.id);
    this.#draw();
  }

  zoomBy(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const { scrollLeft, scrollTop } = this.element, before = this.#zoom;
    this.#scale(Math.min(Math.max(before * factor, Math.min(this.#fitting(), DISTANT)), MOST_ZOOM));
    this.element.scrollTo(((scrollLeft + x) * this.#zoom) / before - x, ((scrollTop + y) * this.#zoom) / before - y);
    this.#drawSoon();
  }

  fit() {
    this.zoomBy(this.#fitting() / this.#zoom);
  }

  #fitting() {
    return Math.min((this.element.offsetWidth - 2) / this.chart.width, (this.element.offsetHeight - 2) / this.chart.height);
  }

  #scale(zoom) {
    this.#zoom = zoom;
    Object.assign(this.#sizer.style, { width: `${this.chart.width * zoom}px`, height: `${this.chart.height * zoom}px` });
    this.#sheet.style.scale = zoom;
    this.#sheet.classList.toggle("distant", zoom < DISTANT);
    this.#panels.style.setProperty("--zoom", zoom);
  }

  #sight(margin) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element, zoom = this.#zoom;
    return { left: scrollLeft / zoom - margin, top: scrollTop / zoom - margin, right: (scrollLeft + clientWidth) / zoom + margin, bottom: (scrollTop + clientHeight) / zoom + margin };
  }

  #reveal(node) {
    const sight = this.#sight(0), zoom = this.#zoom, { clientWidth, clientHeight } = this.element;
    if (node.left < sight.left || node.left + WIDTH > sight.right) this.element.scrollLeft = (node.left + WIDTH / 2) * zoom - clientWidth / 2;
    if (node.top < sight.top || node.top + HEIGHT > sight.bottom) this.element.scrollTop = (node.top + HEIGHT / 2) * zoom - clientHeight / 2;
  }

  #forget(isStale) {
    for (const [thing, element] of this.#drawn) {
      if (!isStale(thing)) continue;
      element.remove();
      this.#drawn.delete(thing);
    }
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.element.isConnected && this.#draw());
  }

  #draw() {
    const sight = this.#sight(OVERSCAN), { panels, nodes, links, tangled } = this.chart;
    const isWanted = (thing) => {
      if (thing === this.chosen) return true;
      if (tangled && thing.from && thing.from.panel !== thing.to.panel && thing.from !== this.chosen && thing.to !== this.chosen) return false;
      return thing.left < sight.right && thing.left + thing.width > sight.left && thing.top < sight.bottom && thing.top + thing.height > sight.top;
    };
    this.#forget((thing) => !isWanted(thing));
    for (const [things, layer, make] of [[panels, this.#panels, this.#panel], [links, this.#lines, this.#line], [nodes, this.#nodes, this.#node]]) {
      for (const thing of things) if (isWanted(thing) && !this.#drawn.has(thing)) this.#drawn.set(thing, layer.appendChild(make.call(this, thing)));
    }
  }

  #panel(panel) {
    const begun = panel.nodes.filter((node) => this.#standings[node.index][0] > 0).length;
    return h("div.panel.tinted", boxed(panel), { "--field": panel.colour },
      h("div.title", fieldIcon(panel.field.icon), h("b", panel.field.name), h("small", `${begun} / ${panel.nodes.length}`)),
      h("div.tiers", panel.tiers.map((tier) => h("span", `Tier ${tier}`))));
  }

  #line(link) {
    const { from, to } = link, isMet = this.#standings[from.index][0] >= link.score;
    return svg("path.tinted", { d: route(link), "--field": from.panel.colour },
      { class: isMet && "met" }, { class: from.panel !== to.panel && "far" }, { class: [from, to].includes(this.chosen) && "chosen" });
  }

  #node(node) {
    const [score, band, lock, isRusty, potential, grade] = this.#standings[node.index], isCertified = node.kind === "qualification";
    const standing = isCertified ? (score ? "Held" : "Not held") : band;
    const status = [lock && "Locked", (score > 0 || !lock) && standing, isRusty && "Rusty"].filter(Boolean).join(" · ");
    const hasFarLinks = this.chart.tangled && node.links.some((link) => link.to === node && link.from.panel !== node.panel);
    const element = h("div.node.tinted", boxed(node), {
      id: `node-${node.index}`, role: "option", title: node.name, "--field": node.panel.colour, "--share": String(score / 100),
      "aria-selected": String(node === this.chosen), "aria-posinset": node.index + 1, "aria-setsize": this.chart.nodes.length,
      "aria-label": `${node.name}, ${score} of 100, ${status}. ${node.panel.field.name}, tier ${node.tier}. ${potential ? `Potential ${potential}%. ` : ""}${lock ?? ""}`,
      onclick: () => this.#onChoose(node.id),
    });
    fill(element,
      h("span.dial", lock ? icon("lock") : isCertified ? icon("seal") : h("b", score)),
      h("span.words", h("b", node.name), h("small", status, lock && score > 0 && !isCertified && ` ${score}`)),
      potential && !lock && h("span.tag", { class: grade, title: "Potential" }, `${potential}%`));
    const marks = { locked: lock, lit: score > 0, mastered: score === 100, dimmed: this.#found && !this.#found.has(node), stub: hasFarLinks };
    element.classList.add(...Object.keys(marks).filter((mark) => marks[mark]));
    return element;
  }

  /** The nearest node that way. Left and right follow a line if there is one. */
  #toward([dx, dy]) {
    const here = this.chosen;
    const ahead = (node) => (node.left - here.left) * dx + (node.top - here.top) * dy;
    const cost = (node) => Math.round(ahead(node) + 4 * Math.abs((node.left - here.left) * dy + (node.top - here.top) * dx));
    const nearest = (nodes) => nodes.filter((node) => ahead(node) > 0).sort((a, b) => cost(a) - cost(b))[0];
    return (dx && nearest(here.links.flatMap((link) => [link.from, link.to]))) || nearest(this.chart.nodes);
  }

  #press(event) {
    if (!this.chosen || event.altKey || event.ctrlKey || event.metaKey) return;
    const { nodes, panels } = this.chart, field = panels.indexOf(this.chosen.panel);
    const jumps = { Home: nodes[0], End: nodes.at(-1), PageUp: panels[field - 1]?.nodes[0], PageDown: panels[field + 1]?.nodes[0] };
    if (!(event.key in ARROWS || event.key in jumps)) return;
    event.preventDefault();
    const next = event.key in ARROWS ? this.#toward(ARROWS[event.key]) : jumps[event.key];
    if (next) this.#onChoose(next.id);
  }

  #pinch(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = this.element.getBoundingClientRect();
    this.zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 120), event.clientX - left, event.clientY - top);
  }

  /** A mouse drags the sheet about. A finger scrolls it anyway. */
  #drag(start) {
    if (start.pointerType !== "mouse" || start.button !== 0 || start.target === this.element) return;
    const { scrollLeft, scrollTop } = this.element, done = new AbortController();
    addEventListener("pointermove", (event) => {
      const dx = event.clientX - start.clientX, dy = event.clientY - start.clientY;
      if (Math.hypot(dx, dy) > 5) this.element.setPointerCapture(start.pointerId);
      if (this.element.hasPointerCapture(start.pointerId)) this.element.scrollTo(scrollLeft - dx, scrollTop - dy);
    }, { signal: done.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => done.abort(), { signal: done.signal });
  }
}
