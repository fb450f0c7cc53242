/* Shows what the server answered: #main, the drawer, parts of the page and toasts, or else what went wrong. */
"use strict";
{
  const main = document.getElementById("main");
  const toasts = document.getElementById("toasts");
  const { drawer } = ember;

  /* `about` says what would make the message untrue: "connection" is any answer, "saving" a form accepted, and "press" one that is more than a preview. */
  ember.fail = (sentence, about = "saving") => {
    const toast = ember.say(sentence, "error");
    toast.dataset.failure = about;
    return toast;
  };
  const withdraw = (about) => toasts.querySelectorAll(`[data-failure=${about}]`).forEach(ember.dismiss);

  function morph(job, live, fresh) {
    const focusPath = [];
    for (let el = document.activeElement; el; el = el.parentElement) focusPath.push(el);
    const figures = ember.readFigures(live);
    ember.morph(live, fresh, job.form);
    ember.announceChanges(live, figures);
    if (!focusPath[0].isConnected) {
      // What had the focus is gone, so the keyboard carries on from where it was.
      const nearest = focusPath.find((el) => el.isConnected);
      if (!nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
      nearest.focus({ preventScroll: true });
    }
  }

  ember.focusOn = (wanted) => {
    wanted?.closest("details")?.setAttribute("open", "");
    if (wanted?.tabIndex < 0) wanted.tabIndex = -1;
    wanted?.focus();
  };

  /* Each element at the top of a reply takes the place of the one with its id. */
  function show(job, reply, address) {
    job.isShown = true;
    for (const fresh of [...reply.body.children].reverse()) {
      const live = document.getElementById(fresh.getAttribute("id"));
      if (live === drawer.panel) {
        // News of the last act would cover the top of the drawer.
        if (job.opens && !drawer.isOpen()) document.querySelectorAll("#toasts > .success").forEach((toast) => toast.remove());
        if (job.opens || drawer.isOpen()) drawer.show(fresh, address.pathname + address.search, job.link, () => morph(job, live, fresh));
      } else if (live) morph(job, live, fresh);
    }
    if (reply.title) document.title = reply.title;
    if (job.target === main && !job.parts && address.pathname === location.pathname)
      history.replaceState(history.state, "", address.pathname + address.search + location.hash);
    reply.querySelectorAll("#new-toasts > *").forEach(ember.showToast);
    if (job.method === "post" && !job.isAutomatic)
      ember.focusOn(job.target.querySelector("[aria-invalid=true], .errorlist.nonfield, .errorlist.nonform") ?? job.target.querySelector("[autofocus]"));
    document.dispatchEvent(new Event("emberwatch:morphed"));
  }

  function showRefusal(job, xhr, header) {
    const said = header("Content-Type").startsWith("text/plain") && xhr.responseText;
    let sentence = said || `That did not work: the server answered ${xhr.status}. Try again in a moment.`;
    if (job.form) sentence = ember.showProblems(job.form, JSON.parse(header("Emberwatch-Fields") || "[]"), sentence);
    const toast = ember.fail(sentence, job.method === "get" ? "connection" : job.isAutomatic ? "saving" : "press");
    if (header("Emberwatch-Anyway") && job.read) ember.offerAnyway(job, toast, header("Emberwatch-Anyway"));
    if (xhr.status === 401) toast.firstChild.after(Object.assign(document.createElement("a"), { href: "/accounts/login/", target: "_blank", textContent: "Sign in" }));
    if (job.form && !job.isAutomatic) ember.focusOn([...job.form.elements].find((field) => field.matches("[aria-invalid=true]")));
  }

  ember.showReply = (job, xhr) => {
    const header = (name) => xhr.getResponseHeader(name) ?? "";
    if (xhr.status < 400) {
      withdraw("connection");
      if (job.method === "post" && !ember.hasFailedSave()) withdraw("saving");
      if (job.method === "post" && !(job.isAutomatic && ember.onlyPreviews(job.form))) withdraw("press");
      if (job.form) ember.clearProblems(job.form);
      if (job.method === "post" && !job.isAutomatic && job.target === drawer.panel) drawer.done();
    }
    if (header("HX-Trigger").includes("emberwatch:close-drawer")) drawer.close();
    const reply = new DOMParser().parseFromString(header("Content-Type").startsWith("text/html") ? xhr.responseText : "", "text/html");
    // A whole page, such as a proxy's, is no reply to a form.
    const isOurs = reply.body.children.length && !reply.getElementById("drawer") && (xhr.status < 400 || reply.getElementById(job.target.id));
    if (isOurs) show(job, reply, new URL(header("Content-Location") || xhr.responseURL, location.href));
    else if (xhr.status >= 400) showRefusal(job, xhr, header);
  };
}
