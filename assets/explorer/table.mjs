// An AG Grid whose rows come from the browser, and whose selection follows the explorer's.

import { appeared, byId } from "./dom.mjs";

export class Table {
  #api = null;
  #rows = null;
  #isCurrent = false; // Whether the grid has these rows.
  #filled = false;
  #chosen = () => false;
  #reveal = false;

  // `pick` hears of a row that is clicked or entered, whether it adds, and the column.
  constructor(root, id, pick, signal) {
    const connect = async () => {
      const api = await apiOf(root, id, signal);
      if (!api) return null;
      [this.#api, this.box, this.#isCurrent] = [api, byId(id), false];
      const picked = ({ data, event, column }) =>
        pick(data, event.ctrlKey || event.metaKey || event.shiftKey, column.getColId());
      api.addEventListener("cellClicked", picked);
      api.addEventListener("cellKeyDown", (key) => key.event.key === "Enter" && picked(key));
      // A tab that is only passed through is taken down again, and has a new grid the next time.
      api.addEventListener("gridPreDestroyed", () => setTimeout(connect));
      // A table in a hidden tab waits, so that it costs the slider nothing.
      new ResizeObserver(() => this.#fill()).observe(this.box);
      this.#fill();
      return api;
    };
    // AG Grid's own API once the table is first drawn, or null if the page is left before.
    this.ready = connect();
  }

  // `rows` is a function, called only if they can be seen.
  show(rows) {
    [this.#rows, this.#isCurrent] = [rows, false];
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
    if (this.#isCurrent || !this.#rows) return;
    if (!this.#api || this.#api.isDestroyed() || !this.box.checkVisibility()) return;
    this.#api.setGridOption("rowData", this.#rows().map((row) => ({ ...row, chosen: this.#chosen(row) })));
    this.#isCurrent = true;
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
