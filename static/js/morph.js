/* Changes a live element to match a fresh one. Nodes stay, and so do focus, caret, scroll and open <details>. */
"use strict";
{
  // Each field that the user changed and the server has not yet accepted, with the number of that edit.
  const unsaved = new WeakMap();
  // For each form that only previews, the names of the fields that the user changed. The server does not remember them.
  const chosen = new WeakMap();
  const outOfStep = new Set();
  let edits = 0;
  let lastEdited = null;

  document.addEventListener("input", ({ target }) => {
    const group = target.type === "radio" && target.form ? [...target.form.elements].filter((el) => el.name === target.name) : [target];
    lastEdited = target;
    for (const field of group) unsaved.set(field, ++edits);
    if (target.form && ember.onlyPreviews(target.form)) chosen.set(target.form, new Set(chosen.get(target.form)).add(target.name));
  }, true);

  ember.onlyPreviews = (form) => form.matches("[data-autosave]:not(:has([name=form_shown], [data-seen]))");

  /* The previewing forms that a morph left with choices that the server did not draw. They should be sent again. */
  ember.takeOutOfStep = () => [...outOfStep].filter((form) => outOfStep.delete(form) && form.isConnected);

  /* Call as a form is read. Call what it returns once the server has accepted it. */
  ember.sending = (form) => {
    const sentAt = edits;
    const fields = [...form.elements];
    return () => fields.forEach((field) => unsaved.get(field) <= sentAt && unsaved.delete(field));
  };

  const hasUnsaved = (form) => [...form.elements].some((field) => unsaved.has(field));

  // Rows of like forms differ in their hidden fields, and what is being typed must never move to another row.
  const formKeys = new WeakMap();
  function keyForms(...roots) {
    const hidden = "[type=hidden]:not([name=csrfmiddlewaretoken], [name^=form_], [data-seen])";
    const firstField = (form) => form.querySelector("textarea, select, input:not([type=hidden])");
    const sides = roots.map((root) =>
      [...root.querySelectorAll("form")].filter(firstField).map((form) => [form, `${form.getAttribute("action")} ${firstField(form).name}`]));
    for (const [form, kind] of sides.flat()) {
      const isRow = sides.some((side) => side.filter(([, other]) => other === kind).length > 1);
      formKeys.set(form, `FORM ${kind} ${isRow ? [...form.querySelectorAll(hidden)].map((field) => field.value) : ""}`);
    }
  }

  // Attributes are read as such: a form's field named "id" or "action" hides the property.
  function keyOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const get = (name) => node.getAttribute(name) ?? "";
    if (get("id")) return `${node.nodeName}#${get("id")}`;
    if (node.nodeName === "FORM") return formKeys.get(node) ?? "FORM";
    if (node.matches("input, textarea, select")) return `${node.nodeName} ${get("name")} ${get("type")} ${node.matches("[type=radio], [type=checkbox]") ? get("value") : ""}`;
    return node.matches("button, a") ? node.nodeName : `${node.nodeName}.${node.classList[0] === "changed" ? "" : node.classList[0] ?? ""}`;
  }

  function copyAttributes(live, fresh) {
    const isUsers = (name) => (name === "open" && live.nodeName === "DETAILS") || (name === "tabindex" && live === document.activeElement);
    for (const { name } of [...live.attributes]) if (!fresh.hasAttribute(name) && !isUsers(name)) live.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (live.getAttribute(name) !== value && !isUsers(name)) live.setAttribute(name, value);
  }

  function morphField(live, fresh, sentForm) {
    const [mine, theirs] = [live, fresh].map(({ value, checked }) => ({ value, checked }));
    // The version that an edit began from must stay, or a stale edit would pass for a current one.
    if (live.matches("[data-seen]") && live.form !== sentForm && hasUnsaved(live.form)) return;
    const isTyping = live === lastEdited && live === document.activeElement && live.form?.matches("[data-autosave], [data-live]") && live.form === sentForm;
    const keep = unsaved.has(live) || (isTyping && live.nodeName !== "SELECT" && !live.matches("[type=radio], [type=checkbox]"));
    const onlyTrimmed = live === document.activeElement && mine.value.trim() === theirs.value.trim();
    copyAttributes(live, fresh);
    if (live.nodeName === "SELECT") morphChildren(live, fresh, sentForm);
    if (live.matches("[type=radio], [type=checkbox]")) live.checked = (keep ? mine : theirs).checked;
    else if (live.type === "file") keep || (live.value = "");
    else {
      const { value } = keep || onlyTrimmed ? mine : theirs;
      if (live.value !== value) live.value = value;
    }
  }

  function morphChildren(live, fresh, sentForm) {
    const spare = new Map();
    for (const child of live.childNodes) {
      const key = keyOf(child);
      spare.has(key) ? spare.get(key).push(child) : spare.set(key, [child]);
    }
    const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
    for (const unmatched of spare.values()) unmatched.forEach((child) => child.remove());
    let next = live.firstChild;
    for (const [old, child] of pairs) {
      if (old?.contains(document.activeElement)) next = old; // Moving it would take the focus away.
      if (old && old === next) next = next.nextSibling;
      else live.insertBefore(old ?? child, next);
      if (old) morph(old, child, sentForm);
    }
  }

  function morph(live, fresh, sentForm) {
    if (live.nodeType !== Node.ELEMENT_NODE) {
      if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
    } else if (live.matches("input, textarea, select")) morphField(live, fresh, sentForm);
    else {
      copyAttributes(live, fresh);
      morphChildren(live, fresh, sentForm);
    }
  }

  function restoreChoices(form, values) {
    for (const field of [...form.elements].filter(({ name }) => chosen.get(form).has(name))) {
      const [property, wanted] = field.matches("[type=radio], [type=checkbox]") ? ["checked", values.getAll(field.name).includes(field.value)] : ["value", values.get(field.name) ?? ""];
      if (field[property] === wanted) continue;
      field[property] = wanted;
      outOfStep.add(form);
    }
  }

  ember.morph = (live, fresh, sentForm) => {
    const previews = [...live.querySelectorAll("form")].filter((form) => chosen.has(form) && form !== sentForm).map((form) => [form, new FormData(form)]);
    keyForms(live, fresh);
    morph(live, fresh, sentForm);
    for (const [form, values] of previews) restoreChoices(form, values);
  };
}
