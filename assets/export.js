// The browser's half of components/export_menu.py: order a file of what is on screen, and save it.
(() => {
  let waiting = 0;

  document.addEventListener("click", async (event) => {
    if (event.target.id === "export-cancel") return hotways.notify("The export was cancelled.");
    const button = event.target.closest?.("[data-export]");
    if (!button || button.ariaBusy === "true") return;
    setBusy(button, true);
    try {
      await download(button);
    } catch ({ message }) {
      hotways.notify(message, { failed: true });
    } finally {
      setBusy(button, false);
    }
  });

  async function download(button) {
    const menu = button.closest("[data-export-route]");
    const order = {
      ...JSON.parse(button.dataset.export),
      width: menu.querySelector("input:checked").value,
      state: window.hotways[menu.dataset.exportPage].snapshot(),
    };
    if (menu.dataset.exportSlow.split(" ").includes(order.format)) return orderSlowly(order);
    const answer = await fetch(menu.dataset.exportRoute, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(order),
    }).catch(() => Promise.reject(new Error("The export did not arrive: HotWays is not answering.")));
    if (!answer.ok) {
      const refusal = await answer.json().catch(() => ({}));
      throw new Error(refusal.error ?? `The export failed (${answer.statusText}).`);
    }
    const { name, notes } = JSON.parse(answer.headers.get("HotWays-Export"));
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (notes.length) hotways.notify(`${name}: ${notes.join(" ")}`);
  }

  // A background callback makes it, and a second call would end the first.
  function orderSlowly(order) {
    if (document.getElementById("export-status").hidden) {
      dash_clientside.set_props("export-order", { data: { ...order, at: Date.now() } });
    } else hotways.notify("Another export is still being made. Wait for it, or cancel it.");
  }

  // The Export button shows it too, since the menu may be closed meanwhile.
  function setBusy(button, busy) {
    button.ariaBusy = String(busy);
    waiting += busy ? 1 : -1;
    document.documentElement.classList.toggle("exporting", waiting > 0);
  }
})();
