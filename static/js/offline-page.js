/* On the pages shown offline: links to the sheets that were kept. */
"use strict";

async function listKeptSheets(list) {
  for (const name of (await caches.keys()).filter((each) => each.startsWith("sheets-"))) {
    for (const reply of await (await caches.open(name)).matchAll()) {
      const link = list.appendChild(document.createElement("li")).appendChild(document.createElement("a"));
      link.href = new URL("..", reply.url);
      link.textContent = new DOMParser().parseFromString(await reply.text(), "text/html").title;
    }
  }
}

const keptSheets = document.getElementById("kept-sheets");
if (keptSheets && globalThis.caches) listKeptSheets(keptSheets);
