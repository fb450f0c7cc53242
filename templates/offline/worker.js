/* The service worker. It answers only when the network does not, or not in time. */
"use strict";

const FILES = {{ files|safe }};
const SHELL = "shell-{{ version }}";
const OFFLINE_PAGE = FILES[0];
const PAGE_PATIENCE_MS = 5000;
const FILE_PATIENCE_MS = 1000;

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

function keptSheet(path) {
  const sheet = path.match(/^\/(?:characters|emberfall)\/[\w-]+\//);
  return sheet && caches.match(`${sheet[0]}offline/`, { ignoreVary: true });
}

const keptPage = async (path) => (await keptSheet(path)) || caches.match(OFFLINE_PAGE, { cacheName: SHELL, ignoreVary: true });

/* The network's answer or, if that is slow to come and there is one, the kept copy. */
function withPatience(fresh, milliseconds, kept) {
  const slow = new Promise((resolve) => setTimeout(resolve, milliseconds)).then(async () => (await kept()) || fresh);
  return Promise.race([fresh, slow]);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    // A proxy answers 502 to 504 for a server that is down. The server's own 503 says more than we could.
    const isDown = (reply) => reply.status >= 502 && reply.status <= 504 && !reply.headers.has("Emberwatch-Problem");
    const fresh = fetch(request).then((reply) => (isDown(reply) ? keptPage(path) : reply), () => keptPage(path));
    const isDownload = /\/(pdf|export|csv|portrait)\/$/.test(path);
    event.respondWith(isDownload ? fresh : withPatience(fresh, PAGE_PATIENCE_MS, () => keptSheet(path)));
  } else if (path.startsWith("{{ static_url }}")) {
    const kept = () => caches.match(request, { ignoreVary: true });
    event.respondWith(withPatience(fetch(request).catch(async () => (await kept()) ?? Response.error()), FILE_PATIENCE_MS, kept));
  }
});
