/* Sends the page's forms through htmx, one at a time and in order. Nothing moves on while a save has failed. */
"use strict";
{
  const main = document.getElementById("main");
  const { drawer } = ember;
  const courier = document.body.appendChild(document.createElement("span"));
  const RETRY_MS = 5000;
  const queue = [];
  const typing = new Map(); // Forms that will send themselves shortly, with their timers.
  const unsaved = new Set(); // Forms whose last autosave failed.
  const unanswered = new Map(); // Each press that got no answer, by what it sent: { key, since }.
  let running = null;
  let leaving = false;

  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  ember.tab = newKey();
  const failedSaves = (except) => [...unsaved].filter((form) => form !== except && form.isConnected && (drawer.isOpen() || !drawer.panel.contains(form)));
  ember.hasFailedSave = () => failedSaves().length > 0;

  /* A job is { method, url, target, form?, read?, like? }, or { go } to leave. One with `like` stands for any more like it while it waits. */
  function enqueue(job) {
    if (job.like && queue.some((waiting) => waiting.like === job.like)) return;
    queue.push(job);
    if (!running) runQueue();
  }

  async function runQueue() {
    document.documentElement.classList.add("busy");
    let hasFailed = false;
    while (!leaving && (running = queue.shift())) {
      const job = running;
      if (job.movesOn && failedSaves(job.form).length) holdBack(job);
      else if (job.go) hasFailed || leave(job.go);
      else hasFailed = (!(await send(job)) && job.method === "post") || hasFailed;
    }
    running = null;
    document.documentElement.classList.remove("busy");
  }

  function leave(address) {
    leaving = true;
    location.assign(address);
    setTimeout(() => ((leaving = false), running || runQueue()), RETRY_MS); // It was a download, or a place on this page.
  }

  function holdBack(job) {
    const anyway = Object.assign(document.createElement("button"), { className: "small", textContent: "Go on without it" });
    const toast = ember.fail("A change on this page is not saved yet.");
    toast.firstChild.after(anyway);
    anyway.addEventListener("click", () => {
      unsaved.clear();
      ember.dismiss(toast);
      enqueue(job);
    });
    ember.focusOn(document.querySelector("[aria-invalid=true]"));
  }

  /* Adds a button to a refusal that may be set aside, which sends the same fields again with `anyway`. */
  ember.offerAnyway = (job, toast, label) => {
    const button = Object.assign(document.createElement("button"), { className: "small", textContent: label });
    toast.firstChild.after(button);
    button.addEventListener("click", () => {
      const values = job.read();
      values.set("anyway", "yes");
      ember.dismiss(toast);
      enqueue({ ...job, read: () => values, pressed: performance.now() });
    });
  };

  /* A press gets a key of its own, unless it repeats one whose answer was lost. */
  function giveKey(job, url, values) {
    ["form_key", "form_name", "form_shown"].forEach((name) => job.method === "get" && values.delete(name));
    if (job.method === "get") return;
    const sent = [...values].filter(([name]) => !["csrfmiddlewaretoken", "form_key", "form_shown"].includes(name));
    job.press = job.isAutomatic ? null : JSON.stringify([url, sent]);
    const lost = unanswered.get(job.press);
    job.key = lost?.since < job.pressed ? lost.key : newKey();
    values.set("form_key", job.key);
  }

  /* Resolves to whether the server accepted it. */
  async function send(job) {
    const values = job.read?.();
    const url = job.url || (job.target === drawer.panel ? drawer.address : location.pathname + location.search);
    if (values) giveKey(job, url, values);
    job.accept ??= job.form && ember.sending(job.form);
    job.status = 0;
    job.hasFile = values && [...values.values()].some((value) => value instanceof File);
    courier.setAttribute("hx-encoding", job.hasFile ? "multipart/form-data" : "");
    const headers = { "Emberwatch-Tab": ember.tab, "Emberwatch-Ignores": ember.ignoredSubjects?.() ?? "", ...(job.parts && { "Emberwatch-Parts": job.parts }) };
    try {
      await htmx.ajax(job.method, job.method === "get" && values ? url.split("?")[0] : url, { source: courier, target: job.target, swap: "none", values, headers });
    } catch {
      if (leaving || job.isQuiet) return false;
      if (job.method === "get") ember.fail("The server cannot be reached.", "connection");
      else ember.fail(`The server did not answer, so that may not be saved. ${job.isAutomatic ? "Trying again shortly." : "Try again: it will count only once."}`);
    }
    if (job.method === "post") afterPost(job);
    return job.status > 0 && job.status < 400;
  }

  function afterPost(job) {
    const isAnswered = job.status > 0 && job.status < 500;
    if (isAnswered && unanswered.get(job.press)?.key === job.key) unanswered.delete(job.press);
    if (!isAnswered && job.press) unanswered.set(job.press, { key: job.key, since: performance.now() });
    if (job.isAutomatic && !(isAnswered && job.status < 400) && !ember.onlyPreviews(job.form)) unsaved.add(job.form);
    if (job.isAutomatic && !isAnswered && !typing.has(job.form)) typing.set(job.form, setTimeout(flushTyping, RETRY_MS));
    // A refusal often means that the page is out of date, and a lost answer that it may be.
    if (job.isAutomatic && ember.onlyPreviews(job.form)) return;
    const showsStored = main.dataset.stream || job.form.elements.form_shown;
    if (job.status === 204 || (showsStored && (!isAnswered || (!job.isShown && job.status === 422)))) refresh();
    else if (job.status < 400 && job.target === main && drawer.isOpen()) refreshDrawer();
  }

  // An upload may take as long as it needs. htmx would take a 0 in `hx-request` for no setting.
  courier.addEventListener("htmx:configRequest", ({ detail }) => running.hasFile && (detail.timeout = 0));

  courier.addEventListener("htmx:beforeOnLoad", (event) => {
    event.preventDefault(); // Error replies are shown too, and a swap is a morph.
    const [job, { xhr }] = [running, event.detail];
    job.status = xhr.status;
    if (xhr.status < 400) {
      job.accept?.();
      unsaved.delete(job.form);
    }
    if (xhr.getResponseHeader("HX-Redirect")) return leave(xhr.getResponseHeader("HX-Redirect"));
    if (xhr.getResponseHeader("HX-Trigger")?.includes("emberwatch:stale-token")) {
      refresh();
      if (drawer.isOpen()) refreshDrawer();
    }
    if (xhr.status < 400 || !job.isQuiet) ember.showReply(job, xhr);
  });

  /* `parts` are the ids of the elements to fetch, with spaces between. Without them it is all of #main. */
  function refresh(parts) {
    if (!queue.some((job) => job.like === "#main")) enqueue({ method: "get", target: main, like: parts || "#main", parts, isQuiet: true });
  }
  const refreshDrawer = () => enqueue({ method: "get", target: drawer.panel, like: "#drawer", isQuiet: true });

  function submit(form, button, isAutomatic) {
    const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const opens = Boolean(button?.matches("[data-drawer]") || form.matches("[data-drawer]"));
    const job = { form, opens, isAutomatic, method: setting("method").toLowerCase() || "get", url: setting("action").split("#")[0] };
    job.target = opens || drawer.panel.contains(form) ? drawer.panel : main;
    if (opens && !drawer.panel.contains(form)) job.url ||= location.pathname;
    const read = () => {
      const values = new FormData(form);
      if (button?.name) values.append(button.name, button.value);
      return values;
    };
    if (isAutomatic) return enqueue({ ...job, like: form, read }); // Read when its turn comes, so it is never stale.
    // A press means what was on the screen. An editing form's saves on their way change what it is compared with.
    const values = form.matches("[data-autosave]:has([name=form_shown])") ? null : read();
    enqueue({ ...job, read: () => values ?? read(), accept: values && ember.sending(form), movesOn: job.method === "post", pressed: performance.now() });
    if (form.closest(".toast")) ember.dismiss(form.closest(".toast"));
  }

  function flushTyping(except) {
    for (const [form, timer] of typing) {
      clearTimeout(timer);
      if (form !== except && form.isConnected) submit(form, null, true);
    }
    typing.clear();
  }

  function saveEverything(except) {
    flushTyping(except);
    failedSaves(except).forEach((form) => submit(form, null, true));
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
    saveEverything(form);
    submit(form, button, false);
  });

  const isSaving = () => !leaving && [running, ...queue].some((job) => job?.method === "post");

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || link.target) return;
    saveEverything();
    if (link.matches("[data-drawer]")) enqueue({ method: "get", url: drawer.addressFor(link.href), link: link.href, target: drawer.panel, opens: true, like: link });
    else if (isSaving() && !link.getAttribute("href").startsWith("#")) enqueue({ go: link.href, movesOn: true });
    else return;
    event.preventDefault();
  });

  addEventListener("beforeunload", (event) => {
    flushTyping();
    if (isSaving() || (!leaving && ember.hasFailedSave())) event.preventDefault();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", () => flushTyping());
  document.addEventListener("emberwatch:morphed", () => ember.takeOutOfStep().forEach((form) => submit(form, null, true)));
  document.addEventListener("emberwatch:refresh", ({ detail }) => refresh(detail?.parts));
  document.getElementById("drawer").addEventListener("close", () => flushTyping());
}
