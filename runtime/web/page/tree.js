// The tree. Only what is in sight is in the document, so that its size hardly matters.

import { fill, h, svg } from "./dom.js";
import { boxed, HEIGHT, readDrawing, route, WIDTH } from "./geometry.js";
import { fieldIcon, icon } from "./icons.js";
import { t } from "./texts.js";

const OVERSCAN = 120;
const MOST_ZOOM = 1.6;
const LEAST_READABLE = 0.8;
const DISTANT = 0.42;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Tree {
  #lines = svg("svg.lines", { "aria-hidden": "true" });
  #panels = h("div", { "aria-hidden": "true" });
  #nodes = h("div", { role: "none" });
  #sheet = h("div.sheet", { role: "none" }, this.#panels, this.#lines, this.#nodes);
  #sizer = h("div.sizer", { role: "none" }, this.#sheet);
  element = h("div.tree", { role: "listbox", tabindex: "0", dir: "ltr", "aria-label": t("TREE") }, this.#sizer);
  #drawn = new Map(); // the element of each panel, link (it has `from`) and node (it has `id`) in sight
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
    for (const node of [before, this.chosen])
      this.#drawn.get(node)?.setAttribute("aria-selected", node === this.chosen);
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
    const { scrollLeft, scrollTop } = this.element,
      before = this.#zoom;
    this.#scale(Math.min(Math.max(before * factor, Math.min(this.#fitting(), DISTANT)), MOST_ZOOM));
    this.element.scrollTo(((scrollLeft + x) * this.#zoom) / before - x, ((scrollTop + y) * this.#zoom) / before - y);
    this.#drawSoon();
  }

  fit() {
    this.zoomBy(this.#fitting() / this.#zoom);
  }

  #fitting() {
    return Math.min(
      (this.element.offsetWidth - 2) / this.chart.width,
      (this.element.offsetHeight - 2) / this.chart.height,
    );
  }

  #scale(zoom) {
    this.#zoom = zoom;
    Object.assign(this.#sizer.style, {
      width: `${this.chart.width * zoom}px`,
      height: `${this.chart.height * zoom}px`,
    });
    this.#sheet.style.scale = zoom;
    this.#sheet.classList.toggle("distant", zoom < DISTANT);
    this.#panels.style.setProperty("--zoom", zoom);
  }

  #sight(margin) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element,
      zoom = this.#zoom;
    return {
      left: scrollLeft / zoom - margin,
      top: scrollTop / zoom - margin,
      right: (scrollLeft + clientWidth) / zoom + margin,
      bottom: (scrollTop + clientHeight) / zoom + margin,
    };
  }

  #reveal(node) {
    const sight = this.#sight(0),
      zoom = this.#zoom,
      { clientWidth, clientHeight } = this.element;
    if (node.left < sight.left || node.left + WIDTH > sight.right)
      this.element.scrollLeft = (node.left + WIDTH / 2) * zoom - clientWidth / 2;
    if (node.top < sight.top || node.top + HEIGHT > sight.bottom)
      this.element.scrollTop = (node.top + HEIGHT / 2) * zoom - clientHeight / 2;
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
    const sight = this.#sight(OVERSCAN),
      { panels, nodes, links, tangled } = this.chart;
    const isWanted = (thing) => {
      if (thing === this.chosen) return true;
      const isFarLink = thing.from && thing.from.panel !== thing.to.panel;
      if (tangled && isFarLink && thing.from !== this.chosen && thing.to !== this.chosen) return false;
      return (
        thing.left < sight.right &&
        thing.left + thing.width > sight.left &&
        thing.top < sight.bottom &&
        thing.top + thing.height > sight.top
      );
    };
    this.#forget((thing) => !isWanted(thing));
    const add = (things, layer, make) => {
      for (const thing of things)
        if (isWanted(thing) && !this.#drawn.has(thing))
          this.#drawn.set(thing, layer.appendChild(make.call(this, thing)));
    };
    add(panels, this.#panels, this.#panel);
    add(links, this.#lines, this.#line);
    add(nodes, this.#nodes, this.#node);
  }

  #panel(panel) {
    const begun = panel.nodes.filter((node) => this.#standings[node.index][0] > 0).length;
    return h(
      "div.panel.tinted",
      boxed(panel),
      { "--field": panel.colour },
      h(
        "div.title",
        fieldIcon(panel.field.icon),
        h("b", panel.field.name),
        h("small", `${begun} / ${panel.nodes.length}`),
      ),
      h(
        "div.tiers",
        panel.tiers.map((tier) => h("span", t("TIER", { tier }))),
      ),
    );
  }

  #line(link) {
    const { from, to } = link,
      isMet = this.#standings[from.index][0] >= link.score;
    return svg(
      "path.tinted",
      { d: route(link), "--field": from.panel.colour },
      { class: isMet && "met" },
      { class: from.panel !== to.panel && "far" },
      { class: [from, to].includes(this.chosen) && "chosen" },
    );
  }

  #node(node) {
    const [score, band, unmet, isRusty, potential, grade] = this.#standings[node.index];
    const isCertified = node.kind === "qualification";
    const lock = isCertified && score ? null : unmet;
    const standing = isCertified ? (score ? t("HELD") : t("NOT_HELD")) : band;
    const status = [lock && t("LOCKED"), (score > 0 || !lock) && standing, isRusty && t("RUSTY")]
      .filter(Boolean)
      .join(" · ");
    const hasFarLinks =
      this.chart.tangled && node.links.some((link) => link.to === node && link.from.panel !== node.panel);
    const element = h("div.node.tinted", boxed(node), {
      id: `node-${node.index}`,
      role: "option",
      title: node.name,
      "--field": node.panel.colour,
      "--share": String(score / 100),
      "aria-selected": String(node === this.chosen),
      "aria-posinset": node.index + 1,
      "aria-setsize": this.chart.nodes.length,
      "aria-label": [
        node.name,
        !isCertified && t("OUT_OF_100", { score }),
        status,
        node.panel.field.name,
        t("TIER", node),
        potential && t("POTENTIAL_OF", { n: potential }),
        lock,
      ]
        .filter(Boolean)
        .join(", "),
      onclick: () => this.#onChoose(node.id),
    });
    fill(
      element,
      h("span.dial", lock ? icon("lock") : isCertified ? icon("seal") : h("b", score)),
      h("span.words", h("b", node.name), h("small", status, lock && score > 0 && !isCertified && ` ${score}`)),
      potential && !lock && h("span.tag", { class: grade, title: t("POTENTIAL") }, t("PERCENT", { n: potential })),
    );
    const marks = {
      locked: lock,
      lit: score > 0,
      mastered: score === 100,
      dimmed: this.#found && !this.#found.has(node),
      stub: hasFarLinks,
    };
    element.classList.add(...Object.keys(marks).filter((mark) => marks[mark]));
    return element;
  }

  /** The nearest node that way. Left and right follow a line if there is one. */
  #toward([dx, dy]) {
    const here = this.chosen;
    const ahead = (node) => (node.left - here.left) * dx + (node.top - here.top) * dy;
    const cost = (node) =>
      Math.round(ahead(node) + 4 * Math.abs((node.left - here.left) * dy + (node.top - here.top) * dx));
    const nearest = (nodes) => nodes.filter((node) => ahead(node) > 0).sort((a, b) => cost(a) - cost(b))[0];
    return (dx && nearest(here.links.flatMap((link) => [link.from, link.to]))) || nearest(this.chart.nodes);
  }

  #press(event) {
    if (!this.chosen || event.altKey || event.ctrlKey || event.metaKey) return;
    const { nodes, panels } = this.chart,
      field = panels.indexOf(this.chosen.panel);
    const jumps = {
      Home: nodes[0],
      End: nodes.at(-1),
      PageUp: panels[field - 1]?.nodes[0],
      PageDown: panels[field + 1]?.nodes[0],
    };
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
    const { scrollLeft, scrollTop } = this.element,
      done = new AbortController();
    addEventListener(
      "pointermove",
      (event) => {
        const dx = event.clientX - start.clientX,
          dy = event.clientY - start.clientY;
        if (Math.hypot(dx, dy) > 5) this.element.setPointerCapture(start.pointerId);
        if (this.element.hasPointerCapture(start.pointerId)) this.element.scrollTo(scrollLeft - dx, scrollTop - dy);
      },
      { signal: done.signal },
    );
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => done.abort(), { signal: done.signal });
  }
}
