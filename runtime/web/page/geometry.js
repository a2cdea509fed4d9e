// Turns the session's drawing of the tree into pixels: boxes for panels and nodes, and a path for each line.

const COLUMN = 256;
const ROW = 62;
export const WIDTH = 208;
export const HEIGHT = 53;
const GAP = 12;
const EDGE = 12;
const CORNER = 10;
const INSET = (COLUMN - GAP - WIDTH) / 2;
const MOST_CROSS_LINKS = 16; // beyond this, a line between fields is drawn only for the chosen node

/** A mod's colour is used only if it is plainly one: hex digits, a name, or rgb() or hsl() of numbers. */
function colourOf(field, place) {
  const plain = /^(#[0-9a-f]+|[a-z]+|(rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(field.color ?? "");
  return plain && CSS.supports("color", `oklch(from ${field.color} l c h)`)
    ? field.color
    : `oklch(0.78 0.13 ${(place * 137.5 + 60) % 360})`;
}

export const boxed = ({ left, top, width, height }) => ({
  "--x": `${left}px`,
  "--y": `${top}px`,
  "--w": `${width}px`,
  "--h": `${height}px`,
});

export function readDrawing(drawing) {
  const panels = drawing.panels.map(({ place, field }, index) => ({
    field,
    tiers: place.tiers,
    colour: colourOf(field, index),
    nodes: [],
    left: EDGE + place.x * COLUMN,
    top: EDGE + place.y * ROW,
    width: place.tiers.length * COLUMN - GAP,
    height: place.height * ROW - GAP,
  }));
  const nodes = drawing.nodes.map(([id, name, kind, tier, panel, x, y], index) => ({
    id,
    name,
    kind,
    tier,
    index,
    panel: panels[panel],
    links: [],
    left: EDGE + x * COLUMN + INSET,
    top: EDGE + y * ROW - HEIGHT / 2,
    width: WIDTH,
    height: HEIGHT,
  }));
  const links = drawing.links.map(([start, end, score, lane]) => {
    const from = nodes[start],
      to = nodes[end];
    const rows = [from.top + HEIGHT / 2, to.top + HEIGHT / 2, ...lane.map((y) => EDGE + y * ROW)];
    if (from.panel !== to.panel) rows.push(from.panel.top, to.panel.top);
    const left = Math.min(from.left, to.left) - COLUMN / 4,
      top = Math.min(...rows);
    return {
      from,
      to,
      score,
      lane,
      left,
      top,
      width: Math.abs(from.left - to.left) + COLUMN * 1.5,
      height: Math.max(...rows) - top,
    };
  });
  for (const node of nodes) node.panel.nodes.push(node);
  for (const link of links) for (const end of [link.from, link.to]) end.links.push(link);
  const reach = (start, size) => panels.reduce((most, panel) => Math.max(most, panel[start] + panel[size] + EDGE), 1);
  const tangled = links.filter((link) => link.from.panel !== link.to.panel).length > MOST_CROSS_LINKS;
  return {
    panels,
    nodes,
    links,
    tangled,
    byId: new Map(nodes.map((node) => [node.id, node])),
    width: reach("left", "width"),
    height: reach("top", "height"),
  };
}

/** A line to another field keeps to the gaps between columns, and crosses over along the top of that field's panel. */
function routeBetweenFields({ from, to }) {
  const start = [from.left + WIDTH, from.top + HEIGHT / 2],
    end = [to.left, to.top + HEIGHT / 2];
  const out = start[0] + INSET + GAP / 2,
    back = end[0] - INSET - GAP / 2;
  const street = from.top > to.panel.top + to.panel.height ? from.panel.top - GAP / 2 : to.panel.top - GAP / 2;
  const crossing = out === back ? [] : [out, back].map((x) => [x, street]);
  const points = [start, [out, start[1]], ...crossing, [back, end[1]], end];
  const toward = (point, other) => point.map((at, axis) => at + Math.sign(other[axis] - at) * CORNER);
  const corners = points
    .slice(1, -1)
    .map((point, index) => `L${toward(point, points[index])}Q${point} ${toward(point, points[index + 2])}`);
  return `M${start}${corners.join("")}L${end}`;
}

export function route({ from, to, lane }) {
  if (from.panel !== to.panel) return routeBetweenFields({ from, to });
  let x = from.left + WIDTH,
    y = from.top + HEIGHT / 2,
    d = `M${x} ${y}`;
  const curveTo = (nextX, nextY) => {
    const pull = Math.max(Math.min((nextX - x) / 2, 120), 28);
    d += `C${x + pull} ${y} ${nextX - pull} ${nextY} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY];
  };
  for (const row of lane) {
    curveTo(x + COLUMN - WIDTH, EDGE + row * ROW);
    x += WIDTH;
    d += `H${x}`;
  }
  curveTo(to.left, to.top + HEIGHT / 2);
  return d;
}
