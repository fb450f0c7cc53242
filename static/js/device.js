/* The sheet's two switches for a phone at the table: keep the screen awake, and buzz when something arrives. */
"use strict";
{
  // Browsers give a wake lock only over HTTPS or on localhost.
  const isOffered = { awake: "wakeLock" in navigator, buzz: "vibrate" in navigator && navigator.maxTouchPoints > 0 };
  const isOn = (name) => isOffered[name] && localStorage.getItem(`device-${name}`) === "on";
  const arrivals = () => [...document.querySelectorAll("[data-buzz]")].map((el) => el.dataset.buzz);
  const seen = new Set(arrivals());
  let lock = null;

  function showSwitches() {
    for (const button of document.querySelectorAll("[data-device]")) {
      button.hidden = !isOffered[button.dataset.device];
      button.setAttribute("aria-pressed", isOn(button.dataset.device));
    }
  }

  // A lock is lost whenever the page is hidden, and may be refused on a low battery.
  async function keepAwake() {
    const earlier = lock;
    lock = isOn("awake") && !document.hidden ? navigator.wakeLock.request("screen").catch(() => null) : null;
    (await earlier)?.release();
  }

  document.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-device]")?.dataset.device;
    if (!name) return;
    localStorage.setItem(`device-${name}`, isOn(name) ? "off" : "on");
    ember.say(`${target.closest("button").textContent.trim()}: ${isOn(name) ? "on" : "off"}.`);
    showSwitches();
    keepAwake();
  });
  document.addEventListener("emberwatch:morphed", () => {
    showSwitches();
    const now = arrivals();
    if (now.some((key) => !seen.has(key)) && isOn("buzz")) navigator.vibrate([120, 60, 120]);
    seen.clear();
    now.forEach((key) => seen.add(key));
  });
  document.addEventListener("visibilitychange", keepAwake);
  showSwitches();
  keepAwake();
}
