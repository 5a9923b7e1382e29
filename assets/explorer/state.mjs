// What the user is looking at (figures/view.py's View), kept in step with the address.

// How each kind of field is spelled in the address.
export const text = { read: (query, key) => query.get(key), write: (value) => [value] };
export const list = { read: (query, key) => [...new Set(query.getAll(key))].filter(Boolean), write: (values) => values };
export const flag = { read: (query, key) => query.has(key), write: () => ["1"] };
export const number = (valid) => ({
  read: (query, key) => (valid(Number(query.get(key))) ? Number(query.get(key)) : null),
  write: (value) => [value],
});
// Marks a field that a slider sets, many times a second.
export const sliding = (kind) => ({ ...kind, slides: true });
export const counting = (value) => value > 0 && Number.isInteger(value);

const FIELDS = { genes: list, cluster_of: text, only: flag, colour: text, layout: text, tab: text };
const SETTLE_MILLISECONDS = 200;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class State {
  #watchers = [];
  #timer = null;
  // Fields whose defaults may be others tomorrow, so that a bookmark must spell them out.
  pinned = [];

  // `settled` hears of the state after each click, and once a slider has come to rest.
  // `mend(state)` gives the fields that must change for this run, as an address may be stale.
  constructor(root, ownFields, defaults, mend, settled, signal) {
    this.fields = { ...ownFields, ...FIELDS };
    Object.assign(this, { root, defaults, mend, settled, path: location.pathname });
    this.now = this.#fromAddress();
    addEventListener("popstate", () => this.#here && this.set(this.#fromAddress()), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  // Runs `react` now, and whenever one of these fields changes.
  watch(fields, react) {
    this.#watchers.push({ fields, react });
    react(this.now);
  }

  set(changes) {
    const next = this.#mended({ ...this.now, ...changes });
    const changed = Object.keys(next).filter((key) => !same(next[key], this.now[key]));
    if (!changed.length) return;
    this.now = next;
    for (const { fields, react } of this.#watchers) {
      if (fields.some((field) => changed.includes(field))) react(this.now);
    }
    clearTimeout(this.#timer);
    const isSliding = changed.every((field) => this.fields[field]?.slides);
    this.#timer = setTimeout(() => this.#settle(), isSliding ? SETTLE_MILLISECONDS : 0);
  }

  get #here() {
    return this.root.isConnected && location.pathname === this.path;
  }

  #fromAddress() {
    const query = new URLSearchParams(location.search);
    const entries = Object.entries(this.fields).map(([key, { read }]) => [
      key,
      read(query, key) ?? this.defaults[key] ?? null,
    ]);
    return this.#mended(Object.fromEntries(entries));
  }

  #mended(state) {
    return { ...state, ...this.mend(state) };
  }

  #settle() {
    if (!this.#here) return;
    // An address that only spells this state differently gets no new entry, which would trap Back.
    const search = this.#spelled(this.now);
    if (search !== this.#spelled(this.#fromAddress())) history.pushState(null, "", this.path + search);
    else history.replaceState(history.state, "", this.path + search);
    this.settled(this.now);
  }

  #spelled(state) {
    const query = new URLSearchParams();
    for (const [key, { write }] of Object.entries(this.fields)) {
      const value = state[key];
      if (value === null || value === false || same(value, this.defaults[key])) continue;
      for (const part of write(value)) query.append(key, part);
    }
    if (!query.size) return "";
    for (const key of this.pinned) if (state[key]) query.set(key, state[key]);
    return `?${query}`;
  }
}
