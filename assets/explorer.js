// Hands Dash's events to the explorer on the page, whose modules are in explorer/.
(() => {
  let opening = null;

  async function open(start, root) {
    (await opening?.catch(() => null))?.close();
    const [{ Explorer }, method, ...panels] = await Promise.all([
      import("/assets/explorer/explorer.mjs"),
      import(`/assets/explorer/${start.script}/index.mjs`),
      ...start.panels.map((name) => import(`/assets/explorer/${name}.mjs`)),
    ]);
    return (window.hotways.explorer = await Explorer.open(start, method, panels, root));
  }

  // Find a gene offers the names that start as typed: NF1 is not a way to spell BANF1.
  (window.dashMantineFunctions ??= {}).genesStartingWith = ({ options, search, limit }) => {
    const start = search.trim().toLowerCase();
    return options.filter(({ value }) => value.toLowerCase().startsWith(start)).slice(0, limit);
  };

  // For the tables, as `p_digits` in engine/significance.py: 0.0504 must not read as 0.05.
  (window.dashAgGridFunctions ??= {}).pDigits = (p, level) => {
    let digits = 2;
    while (digits < 17 && Number(p.toPrecision(digits)) <= level !== p <= level) digits += 1;
    return digits;
  };

  window.dash_clientside = {
    ...window.dash_clientside,
    explorer: {
      open(start) {
        const root = document.getElementById("explorer");
        if (root) opening = open(start, root);
        return dash_clientside.no_update;
      },
      // Stores are named for what they hold, and controls for the field of the state that they set.
      receive: (data, id) => void opening?.then((explorer) => explorer?.receive(id, data)),
      choose: (_, id) => void opening?.then((explorer) => explorer?.choose(id)),
    },
  };
})();
