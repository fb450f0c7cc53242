/* Toasts, and the announcing and highlighting of figures that changed. */
"use strict";
window.ember = {};
{
  const toasts = document.getElementById("toasts");
  const MOST_TOASTS = 2;

  ember.dismiss = (toast) => {
    const hadFocus = toast.contains(document.activeElement);
    toast.remove();
    if (hadFocus) document.querySelector("#drawer[open] #drawer-body, body:not(:has(#drawer[open])) #main").focus({ preventScroll: true });
  };

  function arm(toast) {
    const close = Object.assign(document.createElement("button"), { className: "bare", textContent: "×" });
    close.setAttribute("aria-label", "Dismiss");
    close.addEventListener("click", () => ember.dismiss(toast));
    toast.append(close);
    if (toast.matches(".error")) return;
    const fade = () => (toast.matches(":hover, :focus-within") ? setTimeout(fade, 2000) : toast.remove());
    setTimeout(fade, toast.querySelector("form") ? 12000 : 5000);
  }

  ember.showToast = (toast) => {
    const words = (each) => each.firstElementChild.textContent;
    // A newer Undo takes the place of the last, which would otherwise be pressed by mistake.
    const replaces = (old) => words(old) === words(toast) || (old.querySelector("form") && toast.querySelector("form"));
    [...toasts.children].filter(replaces).forEach(ember.dismiss);
    toasts.append(toast);
    arm(toast);
    if (toasts.children.length > MOST_TOASTS) (toasts.querySelector(".toast:not(.error)") ?? toasts.firstElementChild).remove();
  };

  ember.say = (text, level = "success") => {
    const toast = Object.assign(document.createElement("div"), { className: `toast ${level}` });
    toast.append(Object.assign(document.createElement("p"), { textContent: text }));
    ember.showToast(toast);
    return toast;
  };

  ember.readFigures = (root) =>
    new Map([...root.querySelectorAll("[data-figure]")].map((el) => [el, [el.dataset.figure, el.textContent.trim()]]));

  ember.announceChanges = (root, before) => {
    const changes = new Set();
    for (const [el, [name, text]] of ember.readFigures(root)) {
      const [oldName, oldText] = before.get(el) ?? [];
      if (oldName !== name || oldText === text) continue;
      changes.add(`${name} ${text}`);
      el.classList.add("changed");
      el.addEventListener("animationend", () => el.classList.remove("changed"), { once: true });
    }
    if (changes.size) document.getElementById("announcer").textContent = [...changes].slice(0, 8).join(". ");
  };

  [...toasts.children].forEach(arm);
}
