// The Patients tab follows the selection and the slider as fast as the server can answer.

import { appeared, byId } from "./dom.mjs";

// After this long, an answer is taken as lost, and the next change asks again.
const PATIENCE_MILLISECONDS = 20_000;
// The fields on which the choices of the tab's selects depend.
const OF_CHOICES = ["mutations", "clinical", "endpoint", "event", "group"];

export function attach(explorer) {
  const { state, root, signal } = explorer;
  const findTab = () => root.querySelector("#patients");
  let [requests, askedAt] = [0, null];

  // One question at a time: Dash drops an answer that a newer question overtakes, so asking at
  // every step of a drag would show nothing until it ended.
  function ask() {
    const tab = findTab();
    if (!tab || state.now.tab !== "patients") return;
    const now = explorer.report();
    tab.dataset.view = now.patient_view;
    if (explorer.isNew("patients files", OF_CHOICES.map((field) => now[field]))) explorer.send("patients-files", now);
    if (askedAt && Date.now() - askedAt < PATIENCE_MILLISECONDS) return;
    if (!explorer.isNew("patients view", { ...now, colour: null, layout: null })) return;
    [askedAt, tab.ariaBusy] = [Date.now(), "true"];
    explorer.send("patients-request", { ...now, request: ++requests });
  }

  explorer.on("patients-answer", ({ request, view, drawn, columns }) => {
    if (request !== requests) return;
    [askedAt, findTab().ariaBusy] = [null, "false"];
    byId("patients-paint").hidden = !(drawn && view === "groups");
    if (columns) byId("patients-columns").open = true;
    ask();
  });
  // A new selection clears the gene that was chosen for the lollipop plot.
  state.watch(["genes", "cluster_of", ...Object.keys(explorer.unselected)], () => requests && state.set({ gene: "" }));
  state.watch(Object.keys(state.now), ask);
  appeared(findTab, signal).then(ask);
}
