// The HotNet explorer: one δ and one selection across the plots, the network and the tables.
// With no δ, it shows the findings, each at its own.

import { byId, counted, deltaText, positive, typedDelta } from "../dom.mjs";
import { flag, number, sliding } from "../state.mjs";
import { showHeadline } from "./headline.mjs";
import { Hierarchy } from "./hierarchy.mjs";
import { Overlay } from "./overlay.mjs";

const SLIDER_STEPS = 1000;

const span = {
  read(query, key) {
    const ends = (query.get(key) ?? "").split("-").map(Number);
    return ends.length === 2 && ends[0] >= 0 && ends[0] < ends[1] && ends[1] <= 1 ? ends : null;
  },
  write: (ends) => [ends.join("-")],
};
export const FIELDS = { delta: sliding(number(positive)), anchor: number(positive), explain: flag, window: span };

// A cluster is selected at a cut, so among the findings the slider goes to the gene's.
export function mend({ cluster_of: held, delta }, { hierarchy, best }) {
  if (!held) return { explain: false };
  if (delta) return {};
  const leaf = hierarchy.genes.indexOf(held);
  const finding = best.find(({ start, size }) => start <= leaf && leaf < start + size);
  return finding ? { delta: finding.delta } : { cluster_of: null, only: false, explain: false };
}

export function attach(explorer, data) {
  const { state } = explorer;
  const hierarchy = new Hierarchy(data.hierarchy);
  // The findings or, in a run that has none, the clusters that came nearest.
  const best = hierarchy.together(data.best);
  const isMuted = ({ p }) => Boolean(data.run_p) && !(p && p <= data.significant);
  const colourOf = (cluster) => (isMuted(cluster) ? data.muted : (data.palette[cluster.number - 1] ?? data.other));
  const bestOf = (cluster) => best.clusters.find(({ start, size }) => start === cluster?.start && size === cluster.size);
  const findingOf = (cluster) => (data.found ? bestOf(cluster)?.number : undefined);
  let cut = null;
  let scene = null;
  // What the server has said of the clusters, which holds only at the δ that it was asked for.
  let notes = { state: {} };
  const current = () => (notes.state.delta === cut.delta ? notes : { labels: {} });
  let [carriers, carriersAsked] = [null, null];

  const setDelta = (delta) => state.set({ delta, explain: false });
  const pickCluster = (gene) => explorer.pickCluster(gene, { explain: false });
  const goTo = ({ top, delta }) => {
    explorer.pickCluster(top[0], { delta, explain: false });
    explorer.network.fit();
  };
  const pickGene = ({ gene }, adding) => explorer.pickGenes([gene], adding);
  const findings = data.run_p && explorer.table("findings", goTo);
  const leftOut = data.run_p && explorer.table("left-out", pickGene);
  const clusters = explorer.table("groups", (row) => (cut.delta ? pickCluster(row.top[0]) : goTo(row)));
  const genes = explorer.table("genes", pickGene);
  const overlay = plots();
  const showDelta = controls();

  showFindings({});
  leftOut?.show(() => data.left_out);
  state.watch(["delta"], ({ delta }) => {
    cut = delta ? hierarchy.cut(delta) : best;
    showDelta(delta);
    showTables();
  });
  state.watch(["delta", "genes", "cluster_of", "only", "explain"], () => {
    showSelection();
    showNetwork();
  });
  explorer.followScene(
    (now) => [now.anchor, now.colour, now.layout, now.known, now.names, now.only && now.cluster_of],
    (received) => {
      scene = received;
      showNetwork();
    },
  );
  explorer.on("cluster-notes", (received) => {
    notes = received;
    if (!notes.state.delta) showFindings(notes.labels);
    showTables();
    showNetwork();
  });
  explorer.on("carriers", (received) => {
    if (received.request !== carriersAsked) return;
    carriers = received;
    showNetwork();
  });
  explorer.on("rearrange", () => {
    explorer.network.reset();
    showNetwork();
    state.set({ anchor: cut.delta });
  });
  explorer.on("found", (gene) => explorer.network.select([gene], true));

  function plots() {
    let height = 0;
    const ask = () => {
      if (!explorer.root.isConnected) return;
      explorer.send("hierarchy-request", { run: explorer.run, window: state.now.window, height });
      byId("whole-tree").hidden = !state.now.window;
    };
    const hear = {
      zoom(window, newHeight = height) {
        height = newHeight;
        if (window) state.set({ window: window.map((end) => Number(end.toFixed(6))) });
        else ask();
      },
      delta: (delta) => setDelta(Number(delta.toPrecision(4))),
      leaf(leaf, onName) {
        const gene = hierarchy.genes[leaf];
        if (onName || !cut.numbers[leaf]) explorer.pickGenes([gene]);
        else if (cut.delta) pickCluster(cut.holding(leaf)[0].top[0]);
        else goTo(cut.holding(leaf).at(-1));
      },
      finding: goTo,
    };
    const made = new Overlay(colourOf, data.found ? best.clusters : [], hear, explorer.signal);
    state.watch(["window"], () => height && ask());
    explorer.on("hierarchy-tree", (tree) => made.setTree({ ...tree, places: data.places }));
    return made;
  }

  function controls() {
    const [low, high] = data.range.map(Math.log);
    const range = { type: "range", id: "delta-slider", min: 0, max: SLIDER_STEPS };
    const slider = explorer.input(byId("slider-holder"), "Cut δ", range, ({ valueAsNumber: at }) => {
      const delta = Number(Math.exp(low + ((high - low) * at) / SLIDER_STEPS).toPrecision(4));
      // The left end also takes in the last merges, which lie beyond the axis.
      setDelta(at ? delta : Math.min(delta, hierarchy.heights.at(-1) ?? delta));
    });
    const box = explorer.input(byId("delta-holder"), "δ", { id: "delta-box", inputMode: "decimal", placeholder: "each its own" }, () => {
      const typed = typedDelta(box);
      if (typed) setDelta(typed);
      else show(cut.delta);
    });
    const step = (direction) => setDelta(cut.delta ? hierarchy.step(cut.delta, direction) : best.clusters[0].delta);
    explorer.on("lower", () => step(-1));
    explorer.on("higher", () => step(1));
    const arrows = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const taken = event.target !== slider && event.target.closest("input, select, [role]");
      if (!direction || taken || event.altKey || event.metaKey || !explorer.root.isConnected) return;
      event.preventDefault();
      step(direction);
    };
    addEventListener("keydown", arrows, { signal: explorer.signal });

    function show(delta) {
      slider.value = ((Math.log(delta ?? best.clusters[0].delta) - low) / (high - low)) * SLIDER_STEPS;
      box.value = delta ? deltaText(delta) : "";
      slider.ariaValueText = box.value || "each finding at its own δ";
      byId("to-findings")?.setAttribute("aria-pressed", !delta);
    }
    return show;
  }

  function rowOf(cluster, labels) {
    const names = cluster.top.join(", ") + (cluster.size > cluster.top.length ? ", …" : "");
    return {
      ...cluster,
      id: cluster.number,
      delta_text: deltaText(cluster.delta),
      ratio: hierarchy.ratio(cluster.size, cluster.delta),
      colour: colourOf(cluster),
      names: cluster.within ? `Core of ${cluster.within}: ${names}` : names,
      label: labels[cluster.number],
    };
  }

  function showFindings(labels) {
    findings?.show(() => best.clusters.map((cluster) => rowOf(cluster, labels)));
  }

  function showTables() {
    clusters.show(() => cut.clusters.map((cluster) => rowOf(cluster, current().labels)));
    genes.show(() => {
      const known = new Set(notes.known);
      return hierarchy.byScore
        .filter((leaf) => cut.numbers[leaf])
        .map((leaf) => ({
          id: leaf,
          gene: hierarchy.genes[leaf],
          cluster: cut.numbers[leaf],
          score: hierarchy.scores[leaf],
          degree: hierarchy.degrees[leaf],
          joins_at: hierarchy.joinsAt(leaf),
          delta_text: deltaText(hierarchy.joinsAt(leaf)),
          known: known.has(hierarchy.genes[leaf]) ? "◆" : "",
        }));
    });
  }

  function showSelection() {
    const { genes: picked, cluster_of: held, only } = state.now;
    const cluster = cut.clusters[cut.numberOf(held) - 1];
    const whole = cluster && !picked.length && !only;
    const names = whole ? hierarchy.genes.slice(cluster.start, cluster.start + cluster.size) : picked;
    const leaves = picked.map((gene) => hierarchy.leafOf.get(gene)).filter((leaf) => leaf >= 0);
    const marked = leaves.map((leaf) => [leaf, leaf]);
    if (cluster && !picked.length) marked.push([cluster.start, cluster.start + cluster.size - 1]);
    const ratio = cut.delta && hierarchy.ratio(cut.clusters[0]?.size ?? 1, cut.delta);
    const name = findingOf(cluster) ? `Finding ${findingOf(cluster)}` : `Cluster ${cluster?.number}`;
    overlay.show(cut, ratio, marked, picked.length > 1 ? "" : (picked[0] ?? name));
    const lead = cluster ?? cut.clusters.reduce((a, b) => ((b.p ?? 2) < (a.p ?? 2) ? b : a), cut.clusters[0]);
    showHeadline(data, cut, lead, findingOf(lead), ratio);
    explorer.network.select(names);
    const [chosen, homes] = [new Set(names), new Set([held, ...picked].map(cut.numberOf))];
    clusters.select(({ number }) => homes.has(number), true);
    findings?.select(({ number }) => number === bestOf(cluster)?.number, true);
    for (const table of [genes, leftOut]) table?.select(({ gene }) => chosen.has(gene), true);
  }

  function legendOf(shown, mark) {
    const keys = new Map();
    for (const cluster of shown.filter((own) => !isMuted(own))) {
      const { number, p, p_text } = cluster;
      const finding = cut.delta && findingOf(cluster) ? `finding ${findingOf(cluster)}, ` : "";
      const label = [number, p && `(${finding}p = ${p_text})`, current().labels[number]].filter(Boolean).join(" ");
      keys.set(colourOf(cluster), number > data.palette.length ? "others" : label);
    }
    if (shown.some(isMuted)) keys.set(data.muted, "not significant");
    return { title: cut.delta ? "Cluster" : "Finding", keys: [...keys].map(([colour, label]) => ({ label, colour, mark })) };
  }

  // methods/hotnet/scene.py does the same for exports.
  function showNetwork() {
    if (!scene) return;
    const { colour, only, cluster_of: held, explain } = state.now;
    const shown = only ? cut.clusters.filter(({ number }) => number === cut.numberOf(held)) : cut.clusters;
    const holding = (gene) => cut.holding(hierarchy.leafOf.get(gene));
    const nodes = scene.nodes
      .filter(({ gene, shown_from }) => holding(gene)[0]?.cut <= shown_from)
      .map((node) => {
        const cluster = holding(node.gene).at(-1);
        const outline = colourOf(cluster);
        return { ...node, outline, muted: isMuted(cluster), colour: colour === "cluster" ? outline : node.colour };
      });
    const drawn = new Map(nodes.map(({ gene }) => [gene, holding(gene)[0].cut]));
    const between = ({ gene_a, gene_b }) => drawn.has(gene_a) && drawn.has(gene_b);
    const edges = scene.edges.filter((e) => e.until < drawn.get(e.gene_a) && drawn.get(e.gene_a) <= e.delta && between(e));

    const legends = [...scene.legends, legendOf(shown, colour === "cluster" ? "fill" : "outline")];
    if (edges.some(({ kind }) => kind === "similarity")) legends.push({ keys: [data.similarity_key] });
    const total = shown.reduce((sum, { size, within }) => sum + (within ? 0 : size), 0);
    const left = `${counted(total - nodes.length, "weaker gene")} of ${total.toLocaleString("en")} not drawn.`;
    const remarks = nodes.length < total ? [left] : [];
    if (cut.delta && cut.delta <= scene.thinned_from) remarks.push("Only the strongest edges are drawn.");
    const wanted = explain ? JSON.stringify([cut.delta, held, scene.arrangement]) : null;
    if (carriers?.request !== wanted) carriers = null;
    if (carriers) {
      const added = carriers.nodes.filter(({ gene }) => !drawn.has(gene));
      added.forEach(({ gene }) => drawn.set(gene, cut.delta));
      nodes.push(...added);
      edges.push(...carriers.edges.filter(between));
      legends.push(...carriers.legends);
    }
    const none = only ? `${held} is in no cluster` : "No genes cluster";
    const empty = scene.nodes.length ? `${none} at this δ. Move the slider to the left.` : `${none} at any δ.`;
    explorer.draw({ ...scene, nodes, edges, legends, notes: remarks }, empty);
    if (wanted && wanted !== carriersAsked) explorer.send("carriers-request", { ...explorer.snapshot(), request: wanted });
    carriersAsked = wanted;
  }
}
