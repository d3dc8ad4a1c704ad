// Keeps part of a page up to date. The server's stream says when to look again; where a proxy
// breaks the stream, the page polls. A look also tells the server that the pupil is still here.
(() => {
  const watcher = document.getElementById("watcher");
  const offline = document.getElementById("offline");
  if (!watcher) return;

  const WITH_STREAM = 8000, WITHOUT_STREAM = 1000, SILENCE = 13000;
  const pace = Number(watcher.dataset.pace || 0); // the least time between two looks
  let source, heardAt = -Infinity, lookedAt = performance.now(), isOwed = false;

  function look() {
    isOwed = performance.now() - lookedAt < pace;
    if (isOwed) return;
    lookedAt = performance.now();
    htmx.trigger(watcher, "look");
  }

  function listen() {
    source?.close();
    source = new EventSource(watcher.dataset.stream);
    source.onerror = () => (heardAt = -Infinity);
    source.onmessage = ({ data }) => {
      heardAt = performance.now();
      const [word, digest] = data.split(" ");
      if (word === "look" && digest !== watcher.dataset.shown) look();
    };
  }

  if (watcher.dataset.stream) {
    listen();
    setInterval(() => {
      const now = performance.now();
      const isHealthy = now - heardAt < SILENCE && offline.hidden;
      if (isOwed || now - lookedAt >= (isHealthy ? WITH_STREAM : WITHOUT_STREAM)) look();
    }, 250);
    setInterval(() => performance.now() - heardAt > SILENCE && listen(), 2 * SILENCE);
    addEventListener("pagehide", () => source.close());
  }
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("online", look);

  // A redraw between a press and its release would take the button away, and the tap with it.
  const LONGEST_PRESS = 3000, CLICK_FOLLOWS = 50;
  let heldUntil = 0;
  addEventListener("pointerdown", () => (heldUntil = performance.now() + LONGEST_PRESS));
  for (const release of ["pointerup", "pointercancel"]) {
    addEventListener(release, () => (heldUntil = performance.now() + CLICK_FOLLOWS));
  }

  const isOurs = ({ target }) => target === document.querySelector(watcher.getAttribute("hx-target"));

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt === watcher) detail.headers["X-Shown"] = watcher.dataset.shown;
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!isOurs(detail) || !detail.shouldSwap) return;
    const version = Number(detail.xhr.getResponseHeader("X-Version"));
    if (version < Number(watcher.dataset.version)) {
      detail.shouldSwap = false; // overtaken by a later answer
    } else if (detail.requestConfig.elt === watcher && performance.now() < heldUntil) {
      detail.shouldSwap = false;
      isOwed = true;
    } else {
      watcher.dataset.version = version;
      watcher.dataset.shown = detail.xhr.getResponseHeader("X-Shown");
    }
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!isOurs(detail)) return;
    const { status } = detail.xhr;
    offline.hidden = status > 0 && status < 500;
    if (status === 200) lookedAt = performance.now(); // a move is as good as a look
    if (status === 404) location.reload(); // the page itself says what is gone
  });

  // A board looks after its own focus and announcements. Other live parts get theirs here.
  const part = document.getElementById("live");
  if (!part) return;
  const saying = () => part.querySelector("[data-say]")?.textContent.trim() ?? "";
  let hadFocus, said;
  part.addEventListener("htmx:beforeSwap", () => {
    hadFocus = part.contains(document.activeElement);
    said = saying();
  });
  part.addEventListener("htmx:afterSwap", () => {
    if (hadFocus && document.activeElement === document.body) part.focus({ preventScroll: true });
    if (saying() !== said) document.getElementById("announcer").textContent = saying();
  });
})();
