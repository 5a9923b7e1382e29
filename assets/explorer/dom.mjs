// Small helpers for the parts of the page that the browser draws itself.

export const byId = (id) => document.getElementById(id);

// Children are added as nodes or as text, and never parsed, so a gene's name stays a name.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Dash draws some components late, and a tab only once it is opened. This waits until `find` gives
// something, which it is asked at each change of the page, or gives null once `signal` aborts.
export function appeared(find, signal) {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(look);
    function look() {
      const found = signal?.aborted ? null : find();
      if (!found && !signal?.aborted) return;
      watcher.disconnect();
      resolve(found);
    }
    watcher.observe(document.body, { childList: true, subtree: true });
    look();
  });
}

export const themeColour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const positive = (value) => value > 0 && Number.isFinite(value);

// What Dash holds for a component, or null if the page has been left.
export function propsOf(id) {
  try {
    return dash_component_api.getLayout(id).props;
  } catch {
    return null;
  }
}

// Each change makes Dash look at every component of the page, so this skips those that are none.
export function setProps(id, props) {
  const now = propsOf(id);
  if (!now) return;
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(now[name] ?? null);
  if (Object.entries(props).some(differs)) dash_clientside.set_props(id, props);
}

export const notify = (message) => hotways.notify(message, { seconds: 4 });

// The δ in a text box, with a decimal point or comma. Anything else is refused, and gives null.
export function typedDelta({ value }) {
  const typed = Number(value.replace(",", "."));
  if (value.trim() && !positive(typed)) notify(`δ cannot be ${value}. Type a number above 0, such as 0.02.`);
  return positive(typed) ? typed : null;
}

export const digits = (value, count) => String(Number(value.toPrecision(count)));
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Rounded down to six digits, as engine/methods/hotnet/cuts.py prints it.
export function deltaText(delta) {
  const [mantissa, exponent] = delta.toExponential().split("e");
  const kept = Number(mantissa.slice(0, 7));
  if (exponent >= -4 && exponent < 6) return String(Number(`${kept}e${exponent}`));
  return `${kept}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
}
