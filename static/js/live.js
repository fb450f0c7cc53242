/* Listens to the stream that #main names, and refreshes what each event changed. html[data-connection] has its state.

   A browser allows six connections to a host, so only the few tabs used last hold a stream. A hidden tab lets go of
   its own. Any other visible tab refreshes on the events that those pass on, and every few seconds besides. */
"use strict";
{
  const MOST_STREAMS = 3;
  const POLL_MS = 4000;
  const SILENCE_MS = 50000; // The server writes every 20 seconds.
  const main = document.getElementById("main");
  const notice = Object.assign(document.createElement("div"), { id: "connection" });
  notice.setAttribute("role", "status");
  document.getElementById("feedback").prepend(notice);

  const me = Math.random();
  const tabs = new BroadcastChannel("emberwatch-live");
  const newerTabs = new Set();
  let claimedAt = 0;
  let stream = null;

  const refresh = (parts) => document.dispatchEvent(new CustomEvent("emberwatch:refresh", { detail: { parts } }));
  const wantsEvents = () => Boolean(main.dataset.stream) && !document.hidden;
  const isSharing = () => wantsEvents() && !stream;

  function show(state, sentence = "") {
    document.documentElement.dataset.connection = state;
    if (notice.textContent === sentence) return;
    notice.replaceChildren();
    if (sentence) notice.append(Object.assign(document.createElement("p"), { className: "notice warn", textContent: sentence }));
  }

  /* The elements whose attribute lists this subject. "sheet" in a list stands for every "sheet:ID". */
  const marked = (attribute, about) =>
    [...main.querySelectorAll(`[${attribute}]`)].filter((el) => el.getAttribute(attribute).split(" ").some((word) => word && `${about}:`.startsWith(`${word}:`)));

  /* The subjects for which this page fetches nothing. A reply to a drawer's form can then leave the page out. */
  ember.ignoredSubjects = () =>
    [...main.querySelectorAll("[data-ignores]")].flatMap((el) => el.dataset.ignores.split(" ")).filter((about) => about && !marked("data-shows", about).length).join(" ");

  function follow(events) {
    const parts = new Set();
    for (const { about } of events) {
      const showing = marked("data-shows", about);
      if (!showing.length && !marked("data-ignores", about).length) return refresh();
      showing.forEach((el) => parts.add(el.getAttribute("id") ?? "main"));
    }
    if (parts.size) refresh([...parts].join(" "));
  }

  /* Ends when the stream does, with the status of its reply, or throws if the connection fails. */
  async function read(mine) {
    const abort = (mine.abort = new AbortController());
    let watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
    try {
      const reply = await fetch(mine.url, { signal: abort.signal, redirect: "manual", cache: "no-store", headers: { "Emberwatch-Tab": ember.tab } });
      if (!reply.ok) return reply.status || 401; // A redirect is to the sign-in page.
      const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let text = "", chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
        const lines = (text + chunk.value).split("\n");
        text = lines.pop();
        const events = lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice("data:".length)));
        if (lines.includes(": connected")) {
          mine.failures = 0;
          refresh(); // Catches up on whatever happened while nothing was listening.
          show("open");
        } else if (events.length) {
          follow(events.filter((event) => !event.own)); // The reply to this tab's own form has all that it needs.
          tabs.postMessage({ changed: true });
        }
      }
      return 200;
    } finally {
      clearTimeout(watchdog);
    }
  }

  async function listen(mine) {
    while (stream === mine) {
      const status = await read(mine).catch(() => 0);
      if (stream !== mine) return;
      if (status === 401) show("refused", "You are signed out, so this page no longer updates.");
      else if (status === 403 || status === 404) show("refused", "This is gone or no longer yours to see, so it no longer updates.");
      else if (mine.failures) show("dropped", "Connection lost. This page may be out of date. Reconnecting…");
      const pause = Math.min(250 * 2 ** mine.failures++, 8000) * (1 + Math.random() / 2);
      await new Promise((resolve) => setTimeout((mine.retry = resolve), pause));
    }
  }

  function settle() {
    const url = wantsEvents() && newerTabs.size < MOST_STREAMS ? main.dataset.stream : undefined;
    if (url !== stream?.url) {
      stream?.abort.abort();
      stream = url && { url, failures: 0 };
      if (stream) listen(stream);
    }
    if (!stream) show(wantsEvents() ? "shared" : "idle");
  }

  function claim() {
    if (wantsEvents()) {
      newerTabs.clear();
      claimedAt = Date.now() + me;
      tabs.postMessage({ tab: me, claimedAt });
    } else tabs.postMessage({ tab: me });
    settle();
  }

  function reconnect() {
    stream?.abort.abort();
    stream?.retry?.();
  }

  tabs.onmessage = ({ data }) => {
    if (data.changed) return isSharing() && refresh();
    if (data.claimedAt > claimedAt) newerTabs.add(data.tab);
    else newerTabs.delete(data.tab);
    settle();
  };
  setInterval(() => isSharing() && refresh(), POLL_MS);

  document.addEventListener("visibilitychange", claim);
  document.addEventListener("emberwatch:morphed", settle);
  addEventListener("focus", claim);
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  addEventListener("pagehide", () => tabs.postMessage({ tab: me }));
  claim();
}
