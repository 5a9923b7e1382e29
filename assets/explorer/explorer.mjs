// What all explorers share: the state, the network, the selection and the server's answers.

import { appeared, byId, counted, element, notify, propsOf, setProps } from "./dom.mjs";
import { drawLegends } from "./legend.mjs";
import { NetworkView } from "./network.mjs";
import { State, list, text } from "./state.mjs";
import { Table } from "./table.mjs";

const NOTHING_SELECTED = { genes: [], cluster_of: null, only: false };
// The fields that change how things are drawn, and nothing that is said about them.
const LOOKS = ["tab", "colour", "layout"];

export class Explorer {
  #closing = new AbortController();
  #listeners = {};
  #requests = 0;
  #asked = { card: "false" }; // The card starts empty.

  // The method's module has `attach(explorer, data)`, which adds what is particular to it, and its
  // own `FIELDS` of the state. It may have `mend(state, data)` for those, and `UNSELECTED`, their
  // values while nothing is selected. This gives null if the page is left first.
  static async open({ run, defaults, choices, controls, pinned, ownColours, onDark, data }, method, panels, root) {
    const cy = await appeared(() => !root.isConnected || byId("network")?._cyreg?.cy);
    if (!root.isConnected || !location.pathname.includes(`/${run}`)) return null;
    const mend = (state) => {
      const unknown = Object.keys(choices).filter((field) => !choices[field].includes(state[field]));
      return {
        ...Object.fromEntries(unknown.map((field) => [field, defaults[field]])),
        ...(state.cluster_of ? {} : { only: false }),
        ...method.mend?.(state, data),
      };
    };
    const kinds = controls.map((field) => [field, Array.isArray(defaults[field]) ? list : text]);
    const fields = { ...method.FIELDS, ...Object.fromEntries(kinds) };
    const explorer = new Explorer(run, root, fields, defaults, mend);
    Object.assign(explorer, { onDark, controls, ownColours, unselected: method.UNSELECTED ?? {} });
    explorer.state.pinned = pinned;
    explorer.network = new NetworkView(cy, onDark, (...picked) => explorer.pickGenes(...picked), explorer.signal);
    explorer.#wireControls();
    explorer.#wireFinding();
    explorer.#wireSpotlight();
    for (const module of [method, ...panels]) module.attach(explorer, data);
    explorer.#tellServer();
    return explorer;
  }

  constructor(run, root, fields, defaults, mend) {
    Object.assign(this, { run, root });
    this.signal = this.#closing.signal;
    appeared(() => !root.isConnected, this.signal).then(() => this.close());
    this.state = new State(root, fields, defaults, mend, () => this.#tellServer(), this.signal);
  }

  close() {
    this.#closing.abort();
  }

  // All that an export needs to draw what is on screen.
  snapshot() {
    return { ...this.report(), positions: this.network.positions() };
  }

  on(name, listener) {
    this.#listeners[name] = listener;
  }

  receive(name, data) {
    if (this.root.isConnected) this.#listeners[name]?.(data);
  }

  // A control may have moved on since Dash told of its change, so its value is read afresh.
  choose(id) {
    const control = this.root.isConnected && propsOf(id);
    if (!control) return;
    const [field, { value }] = [id.field ?? id, control];
    if (field !== "find") this.state.set({ [field]: value ?? (Array.isArray(this.state.defaults[field]) ? [] : "") });
    else if (value) {
      this.pickGenes([value]);
      this.receive("found", value);
      dash_clientside.set_props("find", { value: null, searchValue: "" });
    }
  }

  // Asks for a new scene whenever `key(state)` changes, and hands the answer to `draw`.
  followScene(key, draw) {
    let placed = null;
    this.state.watch(Object.keys(this.state.now), (state) => {
      // A colour that is not the method's own follows the controls of the selection's views.
      const chosen = this.ownColours.includes(state.colour) ? [] : this.controls.map((field) => state[field]);
      if (!this.isNew("scene", [key(state), chosen])) return;
      this.root.ariaBusy = "true";
      this.send("scene-request", { ...this.report(), request: ++this.#requests });
    });
    this.on("scene", (scene) => {
      if (scene.request !== this.#requests) return;
      this.root.ariaBusy = "false";
      if (scene.error) return this.draw({ nodes: [], edges: [], notes: [] }, scene.error);
      if (scene.arrangement !== placed) this.network.reset();
      placed = scene.arrangement;
      this.network.places.load(`${this.run}:${this.state.now.layout}`, placed, scene.nodes);
      draw(scene);
    });
  }

  draw({ nodes, edges, directed, legends, notes }, whenEmpty) {
    this.network.show(nodes, edges, directed);
    drawLegends(byId("legends"), nodes.length ? legends : [], this.onDark);
    Object.assign(byId("network-note"), { textContent: notes.join(" "), title: notes.join(" ") });
    byId("network-empty").textContent = nodes.length ? "" : whenEmpty;
  }

  pickGenes(genes, adding = false) {
    const { genes: old, only } = this.state.now;
    const dropping = adding && genes.length === 1 && old.includes(genes[0]);
    const kept = adding ? old.filter((gene) => !genes.includes(gene)) : [];
    if (!genes.length) this.state.set(this.unselected);
    // A cluster that is drawn alone stays so, while genes are picked within it.
    this.state.set({ ...(only ? {} : NOTHING_SELECTED), genes: dropping ? kept : [...kept, ...genes] });
  }

  pickCluster(gene, more = {}) {
    this.state.set({ genes: [], cluster_of: gene, ...more });
  }

  table(id, pick) {
    return new Table(this.root, id, pick, this.signal);
  }

  // A range or number box, which Dash would route through its store at every step.
  input(holder, label, properties, react) {
    const input = element("input", { ariaLabel: label, ...properties });
    input.addEventListener(properties.type === "range" ? "input" : "change", () => react(input));
    holder.replaceChildren(input);
    return input;
  }

  report() {
    return { ...this.state.now, run: this.run };
  }

  send(store, data) {
    if (this.root.isConnected) dash_clientside.set_props(store, { data });
  }

  // Whether `about` differs from what it was at the last such question.
  isNew(question, about) {
    const last = this.#asked[question];
    this.#asked[question] = JSON.stringify(about);
    return this.#asked[question] !== last;
  }

  // Each of the server's views is asked only when its answer can have changed.
  #tellServer() {
    const now = this.report();
    const selection = Object.keys({ ...NOTHING_SELECTED, ...this.unselected });
    const without = (fields) => Object.entries(now).filter(([field]) => !fields.includes(field));
    const hasCard = selection.some((field) => (Array.isArray(now[field]) ? now[field].length : now[field]));
    if (this.isNew("card", hasCard && without(LOOKS))) this.send("card-request", now);
    if (this.#listeners["cluster-notes"] && this.isNew("notes", without([...LOOKS, ...selection]))) {
      this.send("notes-request", now);
    }
    if (this.isNew(`tab ${now.tab}`, without(LOOKS))) this.send(`tab-state-${now.tab}`, now);
  }

  // Enter takes the gene that was typed, or one that the arrow keys went to, and never a guess.
  #wireFinding() {
    const enter = ({ key, target }) => {
      if (key !== "Enter" || target.id !== "find" || !target.value.trim()) return;
      const options = [...(byId(target.getAttribute("aria-controls"))?.querySelectorAll("[role=option]") ?? [])];
      if (options.some((option) => option.dataset.comboboxSelected)) return;
      const typed = target.value.trim();
      const named = (spell) => options.find((option) => spell(option.getAttribute("value")) === spell(typed));
      const found = named(String) ?? named((name) => name.toLowerCase());
      if (found) found.click();
      else notify(`${typed}: Not in this network.`);
    };
    this.root.addEventListener("keydown", enter);
  }

  // Pointing at a gene set, or moving the focus to it, shows where its genes lie.
  #wireSpotlight() {
    const point = ({ target }) => {
      const index = target.closest("#enrichment .ag-row")?.getAttribute("row-index");
      const row = index && dash_ag_grid.getApi("enrichment").getDisplayedRowAtIndex(Number(index));
      this.network.spotlight(row?.data.shared ?? null);
    };
    for (const name of ["pointerover", "pointerleave", "focusin"]) this.root.addEventListener(name, point);
    this.state.watch(Object.keys(this.state.now), () => this.network.spotlight(null));
  }

  #wireControls() {
    const { root, state, network, signal } = this;
    const actions = {
      fit: () => network.fit(),
      in: () => network.zoomBy(1.5),
      out: () => network.zoomBy(1 / 1.5),
      enlarge: (button) => (button.ariaPressed = String(root.classList.toggle("enlarged"))),
      copy: copyNames,
      rearrange: () => {
        network.rearrange();
        this.receive("rearrange");
      },
    };
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-set], [data-act]");
      const { set, act } = button?.dataset ?? {};
      if (set) state.set(JSON.parse(set));
      if (act) (actions[act] ?? (() => this.receive(act, button.value)))(button);
    });
    for (const select of root.querySelectorAll("select[data-field]")) {
      const { field } = select.dataset;
      select.addEventListener("change", () => state.set({ [field]: select.value }));
      state.watch([field], (now) => (select.value = now[field]));
    }
    for (const field of this.controls) {
      const picker = { form: "explorer", field };
      state.watch([field], (now) => setProps(picker, { value: now[field] || null }));
    }
    state.watch(["tab"], ({ tab }) => {
      root.dataset.tab = tab;
      setProps("tab", { value: tab });
      setProps(`tab-panel-${tab}`, { keepMounted: true });
    });
    const shortcuts = ({ key, target }) => {
      // Escape first leaves a text box or closes the Export menu.
      const taken = target.closest("input:not([type=range])") || document.querySelector(".export-menu")?.checkVisibility();
      if (key === "Escape" && !taken) state.set({ ...NOTHING_SELECTED, ...this.unselected });
    };
    addEventListener("keydown", (event) => root.isConnected && shortcuts(event), { signal, capture: true });
  }
}

async function copyNames({ value }) {
  await navigator.clipboard.writeText(value);
  notify(`Copied the names of ${counted(value.split("\n").length, "gene")}.`);
}
