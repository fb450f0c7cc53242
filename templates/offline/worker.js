/* The service worker. It answers only when the network does not. */
"use strict";

const FILES = {{ files|safe }};
const SHELL = "shell-{{ version }}";
const OFFLINE_PAGE = FILES[0];

addEventListener("install", (event) => {
  event.waitUntil(caches.open(SHELL).then((cache) => cache.addAll(FILES)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  // Kept sheets name the styles of the release that made them, so only the oldest shells go.
  const forgetOld = async () => {
    const shells = (await caches.keys()).filter((name) => name.startsWith("shell-") && name !== SHELL);
    await Promise.all(shells.slice(0, -3).map((name) => caches.delete(name)));
  };
  event.waitUntil(forgetOld().then(() => clients.claim()));
});

async function keptPage(path) {
  const sheet = path.match(/^\/characters\/[\w-]+\//);
  return (sheet && (await caches.match(`${sheet[0]}offline/`, { ignoreVary: true }))) || caches.match(OFFLINE_PAGE, { cacheName: SHELL, ignoreVary: true });
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    // A proxy answers 502 to 504 for a server that is down.
    const orKept = (reply) => (reply.status >= 502 && reply.status <= 504 ? keptPage(path) : reply);
    event.respondWith(fetch(request).then(orKept, () => keptPage(path)));
  } else if (path.startsWith("{{ static_url }}")) {
    event.respondWith(fetch(request).catch(async () => (await caches.match(request, { ignoreVary: true })) ?? Response.error()));
  }
});
