// The browser's half of components/shell.py: the address, the theme and the link to the server.
(() => {
  const FAULT = "That did not work, through a fault in HotWays. The terminal has the details.";
  const root = document.documentElement;
  let shownPath = null;
  let visit = 0;

  // The cookie has the token now. Keep it out of bookmarks and copied addresses.
  const address = new URL(location);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(history.state, "", address);
  }

  // Mantine sets this too, but only once it has drawn, after a flash of white.
  const chosen = localStorage.getItem("mantine-color-scheme-value");
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.mantineColorScheme = ["light", "dark"].includes(chosen) ? chosen : system;
  new MutationObserver(() => dispatchEvent(new Event("hotways:theme"))).observe(root, {
    attributeFilter: ["data-mantine-color-scheme"],
  });

  function showPage() {
    const failures = [...document.querySelectorAll("[id^='failure-']")].map(({ id }) => id);
    if (failures.length && shownPath !== location.pathname) {
      dash_clientside.set_props("notices", { hideNotifications: failures });
    }
    shownPath = location.pathname;
    const section = shownPath.startsWith("/runs/") ? "/" : shownPath;
    for (const link of document.querySelectorAll("#header nav a")) {
      link.ariaCurrent = link.pathname === section ? "page" : null;
    }
    dash_clientside.set_props("question", { opened: false });
    const data = { path: shownPath, query: location.search, visit: ++visit };
    dash_clientside.set_props("address", { data });
  }

  // Without an address, this draws the present page afresh.
  function goTo(href, replace = false) {
    history[replace ? "replaceState" : "pushState"](null, "", href);
    showPage();
  }

  // As `notify` in shell.py: a passing notice, or a failure that stays while its page does.
  function notify(message, { failed = false, seconds = 10, ...more } = {}) {
    const notice = {
      action: "show",
      id: failed ? `failure-${Date.now()}` : undefined,
      message,
      color: failed ? "red" : "accent",
      autoClose: failed ? false : seconds * 1000,
      withBorder: true,
      closeButtonProps: { "aria-label": "Close" },
    };
    dash_clientside.set_props("notices", { sendNotifications: [{ ...notice, ...more }] });
  }

  // Dash says nothing when a callback fails or cannot reach the server.
  const send = window.fetch;
  window.fetch = (...request) => {
    const answer = send(...request);
    answer.then(
      ({ status }) => {
        root.classList.toggle("offline", status === 403);
        if (status === 500) notify(FAULT, { failed: true, id: "failure-fault" });
      },
      ({ name }) => name !== "AbortError" && root.classList.add("offline"),
    );
    return answer;
  };

  // A click on an action button (components/actions.py) goes to the store that its zone names.
  document.addEventListener("click", (event) => {
    const button = event.target.closest?.("[data-actions] [data-action]");
    // By a double click's second half, another row's button may have moved under the pointer.
    if (!button || event.detail > 1) return;
    const data = { action: button.dataset.action, id: button.dataset.id, at: Date.now() };
    dash_clientside.set_props(JSON.parse(button.closest("[data-actions]").dataset.actions), { data });
    if (button.closest(".question")) dash_clientside.set_props("question", { opened: false });
  });

  // So does a choice in a plain select (components/plan.py), which keeps the focus when redrawn.
  document.addEventListener("change", ({ target }) => {
    const zone = target.closest?.("[data-choices]");
    if (!zone) return;
    const data = { name: target.name, value: target.value, at: Date.now() };
    dash_clientside.set_props(JSON.parse(zone.dataset.choices), { data });
    const watcher = new MutationObserver(() => {
      if (document.activeElement !== document.body) return;
      zone.querySelector(`[name="${data.name}"]`)?.focus();
    });
    watcher.observe(zone, { childList: true, subtree: true });
    addEventListener("pointerdown", () => watcher.disconnect(), { once: true });
    zone.addEventListener("change", () => watcher.disconnect(), { once: true });
  });

  window.hotways = { ...window.hotways, goTo, notify };
  window.dash_clientside = {
    ...window.dash_clientside,
    shell: {
      start() {
        addEventListener("_dashprivate_pushstate", showPage); // What Dash's links send.
        addEventListener("popstate", () => location.pathname !== shownPath && showPage());
        showPage();
      },
      follow: ({ href, replace }) => goTo(href, replace),
      showTitle(title) {
        document.title = `${title} · HotWays`;
      },
    },
  };
})();
