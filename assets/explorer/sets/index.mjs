// The explorer of modules: their table chooses what the network and the plots show.

import { notify } from "../dom.mjs";
import { counting, number } from "../state.mjs";

const MOST_NAMED = 60;

export const FIELDS = {
  module: number(counting),
  modules: {
    read: (query, key) => query.get(key)?.split("-").map(Number).filter((k) => k === 0 || counting(k)) ?? null,
    write: (numbers) => [numbers.join("-")],
  },
};
export const UNSELECTED = { module: null };

// A module's place in `modules` gives its colour, so one that goes leaves a 0 behind.
export function mend({ modules, module }, data) {
  const exists = (number) => number <= data.modules.length;
  const places = modules.map((number, k) => (exists(number) && modules.indexOf(number) === k ? number : 0));
  return { modules: places.slice(0, places.findLastIndex(Boolean) + 1), module: exists(module) ? module : null };
}

// Those that stay keep their places, and the others take the first that are free.
function seated(places, wanted) {
  const next = places.map((number) => (wanted.includes(number) ? number : 0));
  for (const number of wanted) {
    if (!next.includes(number)) next[next.includes(0) ? next.indexOf(0) : next.length] = number;
  }
  return next;
}

// The colour of a module that is drawn, or else null.
export function colourOf(id, { modules }, data) {
  return modules.includes(id) ? (data.palette[modules.indexOf(id)] ?? data.other) : null;
}

export const named = (genes) => genes.slice(0, MOST_NAMED).join(", ") + (genes.length > MOST_NAMED ? ", …" : "");

// A script that builds on this one may give a `scope`: the `fields` of the state that narrow the
// table, whether a module is `listed` under them, and the genes `marked` while nothing else is.
export function attach(explorer, data, scope = { fields: [], listed: () => true, marked: () => [] }) {
  const { state } = explorer;
  const modules = explorer.table("groups", ({ id }, adding, column) => {
    const drawn = state.now.modules.filter(Boolean);
    const ticking = adding || column === "drawn";
    const dropping = ticking && drawn.includes(id);
    state.set({
      modules: seated(state.now.modules, dropping ? drawn.filter((k) => k !== id) : [...drawn, id]),
      module: dropping ? null : id,
      genes: [],
    });
  });
  // As many as there are colours, so that each has one of its own.
  const drawOnly = (numbers) => {
    const [places, wanted] = [state.now.modules, numbers].map((own) => own.slice(0, data.palette.length));
    state.set({ modules: seated(places, wanted), module: null });
  };
  explorer.on("draw", (numbers) => drawOnly(JSON.parse(numbers)));
  explorer.on("top", async () => {
    const sorted = [];
    (await modules.ready)?.forEachNodeAfterFilterAndSort((node) => sorted.push(node.data.id));
    drawOnly(sorted);
  });
  const genes = explorer.table("genes", ({ gene }, adding) => explorer.pickGenes([gene], adding));
  const holding = (gene) => data.modules.filter((row) => row.genes.includes(gene)).map(({ id }) => id);
  let labels = {};

  const showModules = () =>
    modules.show(() =>
      data.modules.filter(scope.listed).map((row) => ({
        ...row,
        drawn: colourOf(row.id, state.now, data),
        names: named(row.genes),
        label: labels[row.id],
      })),
    );
  state.watch(["modules", ...scope.fields], showModules);
  state.watch(["genes", "module", ...scope.fields], ({ genes: picked, module }) => {
    const chosen = new Set(picked.length ? picked : (data.modules[module - 1]?.genes ?? scope.marked()));
    explorer.network.select([...chosen]);
    genes.select(({ gene }) => chosen.has(gene), true);
    const holds = (row) => picked.every((gene) => row.genes.includes(gene));
    modules.select((row) => (picked.length ? holds(row) : row.id === module));
  });
  explorer.followScene(
    (now) => [now.modules, now.colour, now.layout, now.sets, now.known, now.names],
    (scene) => {
      const none = ["No module was found.", ...data.notes].join(" ");
      explorer.draw(scene, data.modules.length ? "Tick modules in the table to draw them." : none);
    },
  );
  explorer.on("cluster-notes", (notes) => {
    if (JSON.stringify(notes.labels) !== JSON.stringify(labels)) showModules((labels = notes.labels));
    modules.ready.then((api) => api?.setColumnsVisible(["label"], Object.values(labels).some(Boolean)));
    const known = new Set(notes.known);
    genes.show(() => data.genes.map((row) => ({ ...row, id: row.gene, known: known.has(row.gene) ? "◆" : "" })));
  });
  explorer.on("found", (gene) => {
    const homes = holding(gene);
    const drawn = state.now.modules.filter(Boolean);
    if (!homes.length || homes.some((id) => drawn.includes(id))) return;
    // The ticks are the user's own work, so they stay.
    state.set({ ...explorer.unselected, modules: seated(state.now.modules, [...drawn, homes[0]]) });
    notify(`Ticked module ${homes[0]} as well, which holds ${gene}.`);
  });
  explorer.on("plot-click", (gene) => explorer.pickGenes([gene]));
}
