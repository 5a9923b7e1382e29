// The consensus explorer: the votes slider and each run's δ choose what the server counts.

import { byId, deltaText, notify, positive, typedDelta } from "../dom.mjs";
import { counting, number, sliding } from "../state.mjs";

export const FIELDS = {
  min_votes: sliding(number(counting)),
  deltas: {
    read: (query, key) =>
      Object.fromEntries(
        query
          .getAll(key)
          .map((entry) => /^(.*)=([^=]*)$/s.exec(entry) ?? [])
          .map(([, run, delta]) => [run, Number(delta)])
          .filter(([, delta]) => positive(delta)),
      ),
    write: (deltas) => Object.entries(deltas).map((entry) => entry.join("=")),
  },
};

export function mend({ min_votes: votes, deltas }, { voters }) {
  const kept = Object.fromEntries(Object.entries(deltas).filter(([name]) => voters.some((voter) => voter.name === name)));
  return { deltas: kept, min_votes: Math.min(votes, voters.length) };
}

export function attach(explorer, data) {
  const { state } = explorer;
  const genes = explorer.table("genes", ({ gene }, adding) => explorer.pickGenes([gene], adding));
  const clusters = explorer.table("groups", ({ genes: own }) => explorer.pickCluster(own[0]));
  const range = { type: "range", id: "votes-slider", min: 1 };
  const slider = explorer.input(byId("slider-holder"), "Least votes", range, ({ value }) =>
    state.set({ min_votes: Number(value) }),
  );
  let counted = { genes: [], groups: [] };

  const rows = [...explorer.root.querySelectorAll(".voter")];
  rows.forEach((row, k) => {
    const { name, delta, placeholder } = data.voters[k];
    const box = explorer.input(row.querySelector(".cut"), `δ of ${name}`, { inputMode: "decimal", placeholder }, () => {
      const [{ [name]: _, ...others }, typed] = [state.now.deltas, typedDelta(box)];
      if (typed || !box.value.trim()) state.set({ deltas: typed ? { ...others, [name]: typed } : others });
      show();
    });
    const show = () => {
      const shown = Object.hasOwn(state.now.deltas, name) ? state.now.deltas[name] : delta;
      box.value = shown ? deltaText(shown) : "";
    };
    state.watch(["deltas"], show);
  });
  slider.max = data.voters.length;
  state.watch(["min_votes"], ({ min_votes: votes }) => (slider.value = byId("votes-shown").textContent = votes));
  let accepted = {};
  state.watch(["genes", "cluster_of", "only"], showSelection);
  explorer.followScene(
    (now) => [now.min_votes, now.deltas, now.colour, now.layout, now.known, now.sets, now.names, now.only && now.cluster_of],
    (scene) => {
      counted = scene.counted;
      if (counted.refused) {
        notify(counted.refused);
        return state.set({ deltas: accepted });
      }
      accepted = state.now.deltas;
      counted.voters.forEach(({ status, reason }, k) => {
        rows[k].querySelector(".status").textContent = status;
        Object.assign(rows[k].querySelector(".reason"), { textContent: reason, hidden: !reason });
      });
      slider.max = counted.voters.filter(({ reason }) => !reason).length;
      if (counted.min_votes !== state.now.min_votes) state.set({ min_votes: counted.min_votes });
      byId("headline").textContent = counted.verdict;
      const none = counted.genes.length ? `${state.now.cluster_of} does not have` : "No gene has";
      explorer.draw(scene, `${none} so many votes. Move the slider to the left.`);
      genes.show(() => counted.genes);
      clusters.show(() => counted.groups);
      showSelection();
    },
  );
  explorer.on("save", () => explorer.send("save-request", explorer.report()));
  explorer.on("found", (gene) => explorer.network.select([gene], true));

  function showSelection() {
    const { genes: picked, cluster_of: held, only } = state.now;
    const cluster = counted.groups.find((group) => group.genes.includes(held));
    const chosen = cluster && !picked.length && !only ? cluster.genes : picked;
    explorer.network.select(chosen);
    genes.select(({ gene }) => chosen.includes(gene), true);
    clusters.select((group) => [held, ...picked].some((gene) => group.genes.includes(gene)), true);
  }
}
