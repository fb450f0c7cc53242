/* Keeps a copy of each sheet that is opened, for reading offline. Browsers allow it only over HTTPS or on localhost. */
"use strict";
if (navigator.serviceWorker) {
  const QUIET_MS = 3000;
  const BETWEEN_COPIES_MS = 60000;
  const { user } = document.currentScript.dataset;
  const mine = `sheets-${user}`;
  let timer = null;
  let nextCopy = 0;

  // Signing out, or in as someone else, leaves nothing of the last user's.
  caches.keys().then((names) => names.forEach((name) => name.startsWith("sheets-") && name !== mine && caches.delete(name)));

  async function keep(url) {
    timer = null;
    const reply = await fetch(url, { redirect: "manual" }).catch(() => null);
    if (reply?.ok) await (await caches.open(mine)).put(url, reply);
    else if (reply?.status === 404) await (await caches.open(mine)).delete(url);
  }

  function keepSoon(delay) {
    const url = document.querySelector("[data-offline-copy]")?.dataset.offlineCopy;
    clearTimeout(timer);
    if (url) timer = setTimeout(keep, delay, url);
  }

  // Play costs one copy a minute, however many taps it has. Hiding the page takes the waiting copy at once.
  function keepChanges() {
    if (timer) return;
    const delay = Math.max(QUIET_MS, nextCopy - Date.now());
    nextCopy = Date.now() + delay + BETWEEN_COPIES_MS;
    keepSoon(delay);
  }

  if (user) {
    navigator.serviceWorker.register("/service-worker.js").catch(() => {});
    keepSoon(500);
    document.addEventListener("emberwatch:morphed", keepChanges);
    document.addEventListener("visibilitychange", () => timer && keepSoon(0));
  }
}
