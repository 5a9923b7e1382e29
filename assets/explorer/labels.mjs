// Chooses which genes get a label, and on which side, so that none overlap at the present zoom.

export const FONT_PIXELS = 10.5;
export const FAR_ZOOM = 0.34;
const SIDES = [["bottom", 0, 1], ["top", 0, -1], ["right", 1, 0], ["left", -1, 0]];
const FOREMOST = 20;
const DOUBT_PIXELS = 7;
const CELL_PIXELS = 48;
const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

// Maps genes to sides, followed by " over" where the label must be drawn over other genes.
// `nodes` come in order of claim, each with a `gene`, `name`, `x`, `y` and `radius`.
// No label reaches beyond `left` or `right`, which are pixels at this zoom.
export function fittingLabels(nodes, edges, zoom, font, [left, right]) {
  const leaving = edgesBySide(nodes, edges);
  ruler.font = `${FONT_PIXELS}px ${font}`;
  const [labels, dots, sides] = [new Boxes(), new Boxes(), new Map()];
  // Far out there is no room between the genes. Labels then lie over them, but keep further apart.
  const far = zoom < FAR_ZOOM;
  const air = far ? 9 : 0;
  for (const { gene, x, y, radius } of far ? [] : nodes) {
    dots.add([x * zoom, y * zoom, 0.8 * radius * zoom, 0.8 * radius * zoom, gene]);
  }
  const placed = new Map();
  const freeSides = ({ gene, name, x, y, radius }) => {
    if (!widths.has(gene)) widths.set(gene, ruler.measureText(name).width);
    const [w, h] = [widths.get(gene) / 2 + 1.5, FONT_PIXELS / 2 + 0.5];
    return (far ? SIDES.slice(0, 1) : SIDES)
      .map(([side, across, down]) => ({
        side,
        box: [(x + across * radius) * zoom + across * (w + 1), (y + down * radius) * zoom + down * (h + 1), w, h, gene],
      }))
      .filter(({ box }) => box[0] - w >= left && box[0] + w <= right && !labels.overlaps(box, air))
      .sort((a, b) => leaving.get(gene)[a.side] - leaving.get(gene)[b.side]);
  };
  const take = (gene, { side, box }, over) => {
    placed.get(gene)?.fill(NaN);
    placed.set(gene, box);
    labels.add(box);
    sides.set(gene, over ? `${side} over` : side);
  };
  nodes.forEach((node, rank) => {
    const free = freeSides(node);
    const clear = free.find(({ box }) => !dots.overlaps(box));
    // The foremost genes are named even where that covers another's dot.
    const chosen = clear ?? (rank < FOREMOST && free[0]);
    if (chosen) take(node.gene, chosen, far || !clear);
  });
  // A label just below a dot is taken for that dot's name, so a label above its own gene moves if
  // it lies close to another.
  for (const node of nodes) {
    if (sides.get(node.gene) !== "top" || !dots.overlaps(placed.get(node.gene), DOUBT_PIXELS)) continue;
    const better = freeSides(node).find(({ box }) => !dots.overlaps(box, DOUBT_PIXELS));
    if (better) take(node.gene, better, false);
  }
  return sides;
}

// How many of each gene's edges leave it on each side, where a label would hide a short one.
function edgesBySide(nodes, edges) {
  const found = new Map(nodes.map(({ gene, x, y }) => [gene, { x, y, bottom: 0, top: 0, right: 0, left: 0 }]));
  for (const edge of edges) {
    const [a, b] = [found.get(edge.gene_a), found.get(edge.gene_b)];
    if (!a || !b) continue;
    for (const [from, to] of [[a, b], [b, a]]) {
      const [across, down] = [to.x - from.x, to.y - from.y];
      // A label is wide, so one above or below also lies on edges that slant.
      if (2 * Math.abs(down) > Math.abs(across)) from[down > 0 ? "bottom" : "top"] += 1;
      else from[across > 0 ? "right" : "left"] += 1;
    }
  }
  return found;
}

// Boxes as [x, y, half the width, half the height, gene], filed under the cells that they touch.
class Boxes {
  #cells = new Map();

  add(box) {
    for (const cell of cellsOf(box)) this.#cells.get(cell)?.push(box) ?? this.#cells.set(cell, [box]);
  }

  // Whether it comes within `gap` of another gene's box.
  overlaps([x, y, halfWidth, halfHeight, gene], gap = 0) {
    const [w, h] = [halfWidth + gap, halfHeight + gap];
    const hits = ([ox, oy, ow, oh, owner]) => owner !== gene && Math.abs(x - ox) < w + ow && Math.abs(y - oy) < h + oh;
    return cellsOf([x, y, w, h]).some((cell) => this.#cells.get(cell)?.some(hits));
  }
}

function cellsOf([x, y, w, h]) {
  const [cells, cell] = [[], (pixel) => Math.floor(pixel / CELL_PIXELS)];
  for (let across = cell(x - w); across <= cell(x + w); across++) {
    for (let down = cell(y - h); down <= cell(y + h); down++) cells.push(across * 65536 + down);
  }
  return cells;
}
