// Shows figures/scene.py's Scene in Cytoscape, touching only what changed.

import { themeColour } from "./dom.mjs";
import { fittingLabels } from "./labels.mjs";
import { Places } from "./places.mjs";
import { diameter, stylesheet } from "./style.mjs";

const CLOSEST_FIT = 1.3;
const MARGIN = 36;
const CROWDED_EDGES_PER_GENE = 4;

export class NetworkView {
  #drawn = new Map(); // Cytoscape's elements, by id.
  places = new Places();
  #selected = new Set();
  #lit = null;
  #nodes = [];
  #edges = [];
  #steered = false; // Once the user pans or zooms, the camera is theirs.
  #crowded = false;
  #styledFor = null;
  #fresh = false; // Whether the next scene is a new layout, which the camera must fit.
  #timer = null;

  // `pick` hears of the genes that were clicked or boxed, and whether they add to the selection.
  constructor(cy, onDark, pick, signal) {
    Object.assign(this, { cy, onDark });
    // Dash would copy every element back into its store at each of these.
    cy.off("add remove dragfree tap mouseover select unselect viewport");
    cy.on("tap", ({ target, originalEvent: keys }) => {
      if (target === cy) pick([], false);
      else if (target.isNode()) pick([target.data("gene")], keys.shiftKey || keys.ctrlKey || keys.metaKey);
    });
    const boxed = [];
    cy.on("box", "node", ({ target }) => {
      if (boxed.push(target.data("gene")) === 1) setTimeout(() => pick(boxed.splice(0), true));
    });
    cy.on("dragfree", "node", () => {
      this.places.keep(cy.nodes().map((node) => [node.data("gene"), { ...node.position() }]));
      this.#label();
    });
    cy.on("mouseover", "node", ({ target }) => (cy.container().title = target.data("gene")));
    cy.on("mouseout", "node", () => (cy.container().title = ""));
    cy.on("dragpan scrollzoom pinchzoom", () => (this.#steered = true));
    cy.on("zoom", () => this.#soon(() => this.#restyle(), 90));
    cy.on("resize", () => this.#steered || this.fit());
    addEventListener("hotways:theme", () => this.#restyle(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#restyle();
  }

  // Back to the server's places.
  rearrange() {
    this.places.forget();
    this.cy.batch(() => {
      for (const node of this.#nodes) this.#drawn.get(nodeId(node.gene)).position(this.places.of(node));
    });
    this.fit();
  }

  // Forget the camera, since a new layout is coming.
  reset() {
    this.#steered = false;
    this.#fresh = true;
  }

  show(nodes, edges, directed) {
    const { cy } = this;
    const rows = new Map(nodes.map((node) => [nodeId(node.gene), node]));
    for (const edge of edges) rows.set(JSON.stringify([edge.kind, edge.gene_a, edge.gene_b]), edge);
    [this.#nodes, this.#edges] = [nodes, edges];
    const labelled = this.#fittingLabels();
    cy.batch(() => {
      const gone = [...this.#drawn].filter(([id]) => !rows.has(id));
      cy.remove(cy.collection(gone.map(([, item]) => item)));
      for (const [id] of gone) this.#drawn.delete(id);
      const added = [];
      for (const [id, row] of rows) {
        const data = row.kind ? edgeData(row, directed) : this.#nodeData(row, labelled);
        const item = this.#drawn.get(id);
        const position = row.kind ? undefined : { ...this.places.of(row) };
        if (!item) added.push({ data: { id, ...data }, position });
        else update(item, data);
        if (item && position && (item.position("x") !== position.x || item.position("y") !== position.y)) {
          item.position(position);
        }
      }
      cy.add(added).forEach((item) => void this.#drawn.set(item.id(), item));
    });
    if (this.#fresh) this.fit();
    else this.#soon(() => this.#follow(), 450);
    this.#fresh = false;
  }

  select(genes, reveal = false) {
    this.#selected = new Set(genes);
    this.#label();
    const item = reveal && genes.length === 1 && this.#drawn.get(nodeId(genes[0]));
    if (item && !this.#inSight(item.position())) this.cy.center(item);
  }

  // Fades all other genes, until it is called with none.
  spotlight(genes) {
    if (genes === this.#lit) return;
    this.#lit = genes;
    this.#label();
  }

  fit() {
    const { cy } = this;
    this.#steered = false;
    if (!this.#nodes.length || !cy.width()) return;
    cy.viewport(this.#fitting());
    this.#restyle();
  }

  zoomBy(factor) {
    const middle = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.#steered = true;
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition: middle });
  }

  positions() {
    const places = this.#nodes.map((node) => [node.gene, this.places.of(node)]);
    return Object.fromEntries(places.map(([gene, { x, y }]) => [gene, [x, y]]));
  }

  #fitting() {
    const { cy } = this;
    const places = this.#nodes.map((node) => this.places.of(node));
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const [left, right, top, bottom] = [xs, ys].flatMap((v) => [Math.min(...v), Math.max(...v)]);
    const zoom = Math.max(
      cy.minZoom(),
      Math.min(
        (cy.width() - 2 * MARGIN) / (right - left),
        (cy.height() - 2 * MARGIN) / (bottom - top),
        CLOSEST_FIT,
      ),
    );
    const pan = {
      x: (cy.width() - zoom * (left + right)) / 2,
      y: (cy.height() - zoom * (top + bottom)) / 2 - 4,
    };
    return { zoom, pan };
  }

  // When the slider rests, the camera moves if genes are out of sight or have become a speck.
  #follow() {
    if (this.#crowded !== this.#isCrowded()) this.#restyle();
    if (this.#steered || !this.#nodes.length) return;
    const hidden = this.#nodes.some((node) => !this.#inSight(this.places.of(node)));
    if (hidden || this.#fitting().zoom > 1.5 * this.cy.zoom()) this.fit();
  }

  #inSight({ x, y }) {
    const { x1, x2, y1, y2 } = this.cy.extent();
    const margin = (0.7 * MARGIN) / this.cy.zoom();
    return x > x1 + margin && x < x2 - margin && y > y1 + margin && y < y2 - margin;
  }

  #soon(act, milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.cy.destroyed() || act(), milliseconds);
  }

  #nodeData({ gene, name, colour, outline, shape, size, pie, muted }, labelled) {
    return { gene, name, colour, outline, shape, size, muted, pie: pie.join(), ...this.#emphasis(gene, labelled) };
  }

  #emphasis(gene, labelled) {
    return { selected: this.#selected.has(gene), faded: this.#isFaded(gene), label: labelled.get(gene) ?? "" };
  }

  #isFaded(gene) {
    return Boolean(this.#lit) && !this.#lit.includes(gene);
  }

  #fittingLabels() {
    const claims = this.#nodes.map((node) => ({
      ...this.places.of(node),
      gene: node.gene,
      name: node.name,
      // Carrying genes are there because they were asked for.
      claim: this.#isFaded(node.gene) ? -1 : node.shape === "square" ? 2 : Number(this.#selected.has(node.gene)),
      radius: diameter(node.size, node.shape) / 2,
    }));
    claims.sort((a, b) => b.claim - a.claim);
    // The edges of the canvas once the genes are in its middle.
    const [zoom, xs] = [this.cy.zoom(), claims.map(({ x }) => x)];
    const [left, right] = [Math.min(...xs) * zoom, Math.max(...xs) * zoom];
    const room = Math.max(MARGIN, (this.cy.width() - (right - left)) / 2);
    return fittingLabels(claims, this.#edges, zoom, themeColour("font"), [left - room, right + room]);
  }

  #label() {
    const labelled = this.#fittingLabels();
    this.cy.batch(() => {
      for (const { gene } of this.#nodes) {
        update(this.#drawn.get(nodeId(gene)), this.#emphasis(gene, labelled));
      }
    });
  }

  #restyle() {
    this.#label();
    this.#crowded = this.#isCrowded();
    const [zoom, edgeColour] = [this.cy.zoom(), themeColour(this.#crowded ? "edge-faint" : "edge")];
    // A new stylesheet makes Cytoscape draw everything again. Each theme has its own edge colours.
    if (this.#styledFor === `${zoom} ${edgeColour}`) return;
    this.#styledFor = `${zoom} ${edgeColour}`;
    this.cy.style(stylesheet(zoom, edgeColour, this.onDark));
  }

  // So many edges would hide the genes, and are drawn fainter.
  #isCrowded() {
    return this.#drawn.size > (1 + CROWDED_EDGES_PER_GENE) * this.#nodes.length;
  }
}

const nodeId = (gene) => `gene ${gene}`;

function update(item, data) {
  if (Object.keys(data).some((key) => data[key] !== item.data(key))) item.data(data);
}

function edgeData({ gene_a, gene_b, kind, width }, directed) {
  const arrow = directed && kind !== "similarity";
  return { source: nodeId(gene_a), target: nodeId(gene_b), kind, width, arrow };
}
