/* Refills an element with `data-preview="ADDRESS"` as its form is typed in. It sends the fields whose names begin with `data-of`. */
(() => {
  let pause, latest = 0;

  async function refill(form, box) {
    const asked = ++latest;
    const fields = [...new FormData(form)].filter(([name, value]) => value && name.startsWith(box.dataset.of));
    const reply = await fetch(`${box.dataset.preview}?${new URLSearchParams(fields)}`).catch(() => null);
    const html = reply?.ok && !reply.redirected ? await reply.text() : "";
    if (asked === latest) box.innerHTML = html;
  }

  document.addEventListener("input", ({ target }) => {
    const box = target.form?.querySelector("[data-preview]");
    if (!box || !target.name.startsWith(box.dataset.of)) return;
    clearTimeout(pause);
    pause = setTimeout(refill, 300, target.form, box);
  });
})();
