/* Steppers, copy buttons, a tab strip that shows its current tab, and the reader's time zone. */
"use strict";
{
  function step(button) {
    const input = button.parentElement.querySelector("input");
    input.stepUp(Number(button.dataset.step));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function copy(button) {
    const field = button.parentElement.querySelector("input, textarea");
    field.select();
    // Over plain HTTP there is no navigator.clipboard.
    const copied = document.execCommand("copy");
    ember.say(copied ? "Copied." : "It is selected: copy it from there.");
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-step]")) step(button);
    if (button?.matches("[data-copy]")) copy(button);
    if (button?.matches("[data-print]")) print();
    target.closest("a[href]")?.closest(":popover-open")?.hidePopover();
    for (const menu of document.querySelectorAll("details.menu[open]"))
      if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  });

  for (const current of document.querySelectorAll(".tabs [aria-current]")) {
    const strip = current.closest(".tabs");
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
  }

  // Browsers leave a link that is partly in view where it is.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("nav a:focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
}
