/* Sends the page's forms through htmx one at a time, in order, and morphs each reply into #main or the drawer. */
"use strict";
{
  const [main, drawer, panel, feedback] = ["main", "drawer", "drawer-body", "feedback"].map((id) => document.getElementById(id));
  const courier = document.body.appendChild(document.createElement("span"));
  const DOUBLE_CLICK_MS = 500;
  const RETRY_MS = 5000;
  const queue = [];
  const typing = new Map(); // Forms that will send themselves shortly, with their timers.
  const locked = new WeakSet();
  let running = null;
  let panelUrl = "";
  let leaving = false;
  let afterQueue = null;

  /* A job is { method, url, target, form?, read?, key? }. One with a key stands for any more like it while it waits. */
  function enqueue(job) {
    if (job.key && queue.some((waiting) => waiting.key === job.key)) return;
    queue.push(job);
    if (!running) runQueue();
  }

  async function runQueue() {
    document.documentElement.classList.add("busy");
    while (!leaving && (running = queue.shift())) {
      await send(running);
      running.done?.();
    }
    running = null;
    document.documentElement.classList.remove("busy");
    afterQueue?.();
    afterQueue = null;
  }

  async function send(job) {
    const values = job.read?.();
    job.accept ??= job.form && ember.sending(job.form);
    const hasFile = values && [...values.values()].some((value) => value instanceof File);
    courier.setAttribute("hx-encoding", hasFile ? "multipart/form-data" : "");
    const url = job.url || (job.target === panel ? panelUrl : location.pathname + location.search);
    try {
      await htmx.ajax(job.method, job.method === "get" && values ? url.split("?")[0] : url, { source: courier, target: job.target, swap: "none", values });
    } catch {
      if (job.method === "post" && job.key && !typing.has(job.form)) typing.set(job.form, setTimeout(flushTyping, RETRY_MS));
      if (!leaving && !job.quiet) fail(job, job.method === "get" ? "The server cannot be reached." : "The server did not answer, so that may not be saved. Check your connection and try again.");
    }
  }

  function fail(job, sentence) {
    job.failed = true;
    const toast = ember.say(sentence, "error");
    toast.dataset.failure = "";
    return toast;
  }

  function refresh(quiet = true) {
    enqueue({ method: "get", target: main, key: "refresh", quiet });
  }

  function openDrawer() {
    if (drawer.open) return;
    drawer.append(feedback); // Everything outside a modal dialog is inert.
    drawer.showModal();
  }

  // The page behind may use the same ids, and a label would then point there.
  function renameClashes(fresh) {
    for (const el of fresh.querySelectorAll("[id]")) {
      const id = el.getAttribute("id");
      if (!main.querySelector(`#${CSS.escape(id)}`)) continue;
      for (const name of ["id", "for", "form", "list", "aria-describedby", "aria-labelledby"])
        fresh.querySelectorAll(`[${name}="${CSS.escape(id)}"]`).forEach((user) => user.setAttribute(name, `drawer-${id}`));
    }
  }

  function show(job, xhr, reply, fresh) {
    const isNewPanel = job.opens && (!drawer.open || new URL(xhr.responseURL).pathname !== panelUrl.split("?")[0]);
    if (job.target === panel) {
      if (!job.opens && !drawer.open) return; // It was closed while this was on its way.
      renameClashes(fresh);
      if (isNewPanel) panel.replaceChildren();
    }
    const focusPath = [];
    for (let el = document.activeElement; el; el = el.parentElement) focusPath.push(el);
    const figures = ember.readFigures(job.target);
    ember.morph(job.target, fresh, job.form);
    ember.announceChanges(job.target, figures);
    const address = new URL(xhr.responseURL);
    if (job.target === panel) {
      panelUrl = address.pathname + address.search;
      drawer.setAttribute("aria-label", panel.querySelector("h1")?.textContent.trim() ?? "Side panel");
      openDrawer();
      if (isNewPanel) {
        (panel.querySelector("[autofocus]") ?? panel).focus({ preventScroll: true });
        drawer.scrollTop = 0;
      }
    } else {
      document.title = reply.title;
      if (address.pathname === location.pathname) history.replaceState(null, "", address.pathname + address.search + location.hash);
    }
    const wanted = job.method === "post" && !job.key && (job.target.querySelector("[aria-invalid=true], .errorlist.nonfield, .errorlist.nonform") ?? job.target.querySelector("[autofocus]"));
    if (wanted) {
      wanted.closest("details")?.setAttribute("open", "");
      if (wanted.tabIndex < 0) wanted.tabIndex = -1;
      wanted.focus();
    } else if (!focusPath[0].isConnected) {
      // What had the focus is gone, so the keyboard carries on from where it was.
      const nearest = focusPath.find((el) => el.isConnected);
      if (!nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
      nearest.focus({ preventScroll: true });
    }
    job.target.dispatchEvent(new Event("emberwatch:morphed", { bubbles: true }));
  }

  courier.addEventListener("htmx:beforeOnLoad", (event) => {
    event.preventDefault(); // Error replies are shown too, and a swap is a morph.
    const [job, { xhr }] = [running, event.detail];
    const header = (name) => xhr.getResponseHeader(name) ?? "";
    if (header("HX-Redirect")) {
      leaving = true;
      return location.assign(header("HX-Redirect"));
    }
    if (xhr.status < 400) {
      job.accept?.();
      if (job.method === "post") feedback.querySelectorAll("[data-failure]").forEach((toast) => toast.remove());
    }
    if (header("HX-Trigger") === "emberwatch:close-drawer") drawer.close();
    if (header("HX-Trigger") === "emberwatch:stale-token") {
      refresh();
      if (drawer.open) enqueue({ method: "get", target: panel });
    }
    if (job.method === "post" && (xhr.status === 204 || (job.target === panel && xhr.status < 400))) refresh(false);
    const reply = new DOMParser().parseFromString(header("Content-Type").startsWith("text/html") ? xhr.responseText : "", "text/html");
    const fresh = reply.getElementById(job.target.id);
    if (fresh) {
      show(job, xhr, reply, fresh);
      reply.querySelectorAll("#new-toasts > *").forEach(ember.showToast);
    } else if (xhr.status >= 400) {
      const isSentence = header("Content-Type").startsWith("text/plain") && xhr.responseText;
      const toast = fail(job, isSentence || `That did not work: the server answered ${xhr.status}. Try again in a moment.`);
      if (xhr.status === 401) toast.firstChild.after(Object.assign(document.createElement("a"), { href: "/accounts/login/", target: "_blank", textContent: "Sign in" }));
    }
  });

  function submit(form, button, isAutomatic) {
    const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const opens = Boolean(button?.matches("[data-drawer]") || form.matches("[data-drawer]"));
    const job = { form, opens, method: setting("method").toLowerCase() || "get", url: setting("action").split("#")[0] };
    job.target = opens || panel.contains(form) ? panel : main;
    if (opens && !panel.contains(form)) job.url ||= location.pathname;
    const read = () => {
      const values = new FormData(form);
      if (button?.name) values.append(button.name, button.value);
      return values;
    };
    if (isAutomatic) return enqueue({ ...job, key: form, read }); // Read when its turn comes, so it is never stale.
    if (form.matches("[data-once]")) {
      const pressed = button ?? form;
      if (locked.has(pressed)) return;
      locked.add(pressed);
      const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
      job.done = () => pause.then(() => locked.delete(pressed));
    }
    const values = read();
    enqueue({ ...job, read: () => values, accept: ember.sending(form) });
    if (form.closest(".toast")) ember.dismiss(form.closest(".toast"));
  }

  function flushTyping(except) {
    for (const [form, timer] of typing) {
      clearTimeout(timer);
      if (form !== except && form.isConnected) submit(form, null, true);
    }
    typing.clear();
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.form;
    if (!form?.matches("[data-autosave], [data-live]") || target.matches("[data-manual]")) return;
    flushTyping(form);
    if (target.matches("select, [type=radio], [type=checkbox], [type=file]")) submit(form, null, true);
    else typing.set(form, setTimeout(flushTyping, form.matches("[data-live]") ? 200 : 600));
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    const marked = (name) => [button, form].find((el) => el?.hasAttribute(name));
    const question = marked("data-confirm")?.getAttribute("data-confirm");
    if (question && !confirm(question)) event.preventDefault();
    if (event.defaultPrevented || marked("data-plain") || !form.closest("#main, #drawer-body, #toasts")) return;
    const isPost = (button?.getAttribute("formmethod") ?? form.getAttribute("method"))?.toLowerCase() === "post";
    if (!isPost && !marked("data-live") && !marked("data-drawer")) return;
    event.preventDefault();
    flushTyping(form);
    submit(form, button, false);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || link.target) return;
    flushTyping();
    if (link.matches("[data-drawer]")) enqueue({ method: "get", url: link.href, target: panel, opens: true, key: link });
    else if (link.matches("[data-close]") && panel.contains(link)) drawer.close();
    else if (isSaving()) {
      const jobs = [running, ...queue];
      afterQueue = () => leaving || jobs.some((job) => job.failed) || location.assign(link.href);
    } else return;
    event.preventDefault();
  });

  const isSaving = () => !leaving && [running, ...queue].some((job) => job?.method === "post");

  addEventListener("beforeunload", (event) => {
    flushTyping();
    if (isSaving()) event.preventDefault();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", () => flushTyping());
  document.addEventListener("emberwatch:refresh", () => refresh());
  drawer.addEventListener("mousedown", ({ target }) => target === drawer && drawer.close());
  drawer.addEventListener("close", () => {
    flushTyping();
    if (drawer.open) return;
    document.body.append(feedback);
    // Whatever opened it may have gone from the page since.
    if (document.activeElement === document.body || drawer.contains(document.activeElement)) main.focus({ preventScroll: true });
  });
}
