// An AG Grid whose rows come from the browser, and whose selection follows the explorer's.

import { appeared, byId } from "./dom.mjs";

export class Table {
  #api = null;
  #rows = null;
  #filled = false;
  #chosen = () => false;
  #reveal = false;

  // `pick` hears of a row that is clicked or entered, whether it adds, and the column.
  constructor(root, id, pick, signal) {
    // AG Grid's own API once the table is drawn, or null if the page is left first.
    this.ready = apiOf(root, id, signal);
    this.ready.then((api) => {
      if (!api) return;
      this.#api = api;
      const picked = ({ data, event, column }) =>
        pick(data, event.ctrlKey || event.metaKey || event.shiftKey, column.getColId());
      api.addEventListener("cellClicked", picked);
      api.addEventListener("cellKeyDown", (key) => key.event.key === "Enter" && picked(key));
      // A table in a hidden tab waits, so that it costs the slider nothing.
      this.box = byId(id);
      new ResizeObserver(() => this.#fill()).observe(this.box);
      this.#fill();
    });
  }

  // `rows` is a function, called only if they can be seen.
  show(rows) {
    this.#rows = rows;
    this.#fill();
  }

  select(chosen, reveal = false) {
    this.#chosen = chosen;
    this.#reveal = reveal;
    if (!this.#api || this.#api.isDestroyed()) return;
    const [nodes, rendered] = [[], new Set(this.#api.getRenderedNodes())];
    this.#api.forEachNode((node) => {
      const was = node.data.chosen;
      if ((node.data.chosen = chosen(node.data))) nodes.push(node);
      if (was !== node.data.chosen && rendered.has(node)) node.updateData(node.data);
    });
    if (reveal && nodes.length === 1) this.#api.ensureNodeVisible(nodes[0]);
  }

  #fill() {
    if (!this.#rows || !this.#api || this.#api.isDestroyed() || !this.box.checkVisibility()) return;
    this.#api.setGridOption("rowData", this.#rows().map((row) => ({ ...row, chosen: this.#chosen(row) })));
    this.#rows = null;
    this.select(this.#chosen, this.#reveal && !this.#filled);
    this.#filled = true;
  }
}

async function apiOf(root, id, signal) {
  while (await appeared(() => root.querySelector(`#${id}`), signal)) {
    try {
      const api = dash_ag_grid.getApi(id);
      if (!api.isDestroyed()) return api; // A destroyed one is the last page's.
    } catch {
      // It is not ready yet.
    }
    await new Promise((wake) => setTimeout(wake, 15));
  }
  return null;
}
