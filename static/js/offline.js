/* Keeps a copy of each sheet that is opened, for reading offline. Browsers allow it only over HTTPS or on localhost. */
"use strict";
if (navigator.serviceWorker) {
  const QUIET_MS = 3000;
  const { user } = document.currentScript.dataset;
  const mine = `sheets-${user}`;
  let timer = null;

  // Signing out, or in as someone else, leaves nothing of the last user's.
  caches.keys().then((names) => names.forEach((name) => name.startsWith("sheets-") && name !== mine && caches.delete(name)));

  async function keep(url) {
    timer = null;
    const reply = await fetch(url, { redirect: "manual" }).catch(() => null);
    if (reply?.ok) await (await caches.open(mine)).put(url, reply);
    else if (reply?.status === 404) await (await caches.open(mine)).delete(url);
  }

  // A run of changes costs one copy.
  function keepSoon(delay) {
    const url = document.querySelector("[data-offline-copy]")?.dataset.offlineCopy;
    clearTimeout(timer);
    if (url) timer = setTimeout(keep, delay, url);
  }

  if (user) {
    navigator.serviceWorker.register("/service-worker.js").catch(() => {});
    keepSoon(500);
    document.addEventListener("emberwatch:morphed", () => keepSoon(QUIET_MS));
    document.addEventListener("visibilitychange", () => timer && keepSoon(0));
  }
}
