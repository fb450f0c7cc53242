/* The side panel, which is a bottom sheet on a phone. Closed with unsent typing or choices, it opens as it was left. */
"use strict";
{
  const [main, dialog, panel, feedback] = ["main", "drawer", "drawer-body", "feedback"].map((id) => document.getElementById(id));
  // By the address that opened it: { address, nodes }.
  const left = new Map();
  let openedBy = "";
  let addressAtClose = "";
  let isTouched = false;
  let isPressedOutside = false;

  const pathOf = (address) => new URL(address, location.href).pathname;

  // The page behind may use the same ids, and a label would then point there.
  function renameClashes(fresh) {
    for (const el of fresh.querySelectorAll("[id]")) {
      const id = el.getAttribute("id");
      if (!main.querySelector(`#${CSS.escape(id)}`)) continue;
      for (const name of ["id", "for", "form", "list", "aria-describedby", "aria-labelledby"])
        fresh.querySelectorAll(`[${name}="${CSS.escape(id)}"]`).forEach((user) => user.setAttribute(name, `drawer-${id}`));
    }
  }

  function setAside() {
    if (isTouched && openedBy) left.set(openedBy, { address: drawer.address, nodes: [...panel.childNodes] });
    isTouched = false;
  }

  const drawer = (ember.drawer = {
    panel,
    address: "",
    isOpen: () => dialog.open,
    close: () => dialog.close(),

    /* The address to fetch for a link: its own, or the one that its drawer had come to when it was left. */
    addressFor: (href) => left.get(href)?.address ?? href,

    /* Its form has been accepted, so there is nothing to come back to. */
    done() {
      isTouched = false;
    },

    /* Shows a reply. `link` is the address that was pressed to open it, and `morph` changes the panel to match. */
    show(fresh, address, link, morph) {
      const isNew = !dialog.open || pathOf(address) !== pathOf(drawer.address);
      renameClashes(fresh);
      if (isNew) {
        setAside();
        const earlier = left.get(link);
        left.delete(link);
        [openedBy, isTouched] = [link, Boolean(earlier)];
        panel.replaceChildren(...(earlier?.nodes ?? []));
      }
      drawer.address = address;
      morph();
      dialog.setAttribute("aria-label", panel.querySelector("h1")?.textContent.trim() ?? "Side panel");
      if (!dialog.open) {
        dialog.append(feedback); // Everything outside a modal dialog is inert.
        dialog.showModal();
        // So that Back closes it, and stays on the page.
        if (!history.state?.drawer) history.pushState({ drawer: true }, "");
      }
      if (isNew) {
        (panel.querySelector("[autofocus]") ?? panel).focus({ preventScroll: true });
        dialog.scrollTop = 0;
      }
    },
  });

  if (history.state?.drawer) history.replaceState(null, "");
  addEventListener("popstate", () => {
    // The page's address may have changed under the drawer, as it does to follow a live form.
    if (addressAtClose) history.replaceState(null, "", addressAtClose);
    else if (!history.state?.drawer) dialog.close();
    addressAtClose = "";
  });
  panel.addEventListener("input", () => (isTouched = true));
  // A drag that began in a field and ended outside is no tap on the backdrop.
  dialog.addEventListener("mousedown", ({ target }) => (isPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if ((target === dialog && isPressedOutside) || target.closest("#drawer-body a[data-close]")) dialog.close();
  });
  panel.addEventListener("click", (event) => event.target.closest("a[data-close]") && event.preventDefault());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    setAside();
    document.body.append(feedback);
    if (history.state?.drawer) {
      addressAtClose = location.href;
      history.back();
    }
    // Whatever opened it may have gone from the page since.
    if (document.activeElement === document.body || dialog.contains(document.activeElement)) main.focus({ preventScroll: true });
  });
}
