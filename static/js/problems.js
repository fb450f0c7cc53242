/* Marks the fields that the server refused, and calls them by their labels. */
"use strict";
{
  const problems = new Map(); // Each field at fault, with the note beside it.
  let notes = 0;

  function labelOf(field) {
    const group = field.matches("[type=radio], [type=checkbox]") && field.closest("[role=radiogroup], fieldset");
    const named = group ? group.querySelector("legend") : field.labels?.[0];
    const ownWords = named && [...named.childNodes].find((node) => node.textContent.trim() && !node.contains(field));
    return (group || field).getAttribute("aria-label") ?? ownWords?.textContent.trim();
  }

  function mark(field, note) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", note.id);
    if (!note.isConnected) (field.closest(".joined, .segmented, .stepper") ?? field).after(note);
  }

  function clear(field) {
    if (!problems.has(field)) return;
    problems.get(field).remove();
    problems.delete(field);
    ["aria-invalid", "aria-describedby"].forEach((name) => field.removeAttribute(name));
  }

  ember.clearProblems = (form) => [...form.elements].forEach(clear);

  /* `faults` are [name, the server's label, a sentence]. Returns `message` with the page's own labels in it. */
  ember.showProblems = (form, faults, message) => {
    ember.clearProblems(form);
    for (const [name, label, sentence] of faults) {
      const field = [...form.elements].find((each) => each.name === name && each.type !== "hidden");
      if (!field) continue;
      const note = Object.assign(document.createElement("span"), { id: `problem-${++notes}`, className: "field-error", textContent: sentence });
      note.setAttribute("aria-hidden", "true"); // It describes the field, and is no part of its label.
      problems.set(field, note);
      mark(field, note);
      message = message.replace(`“${label}”`, () => `“${labelOf(field) || label}”`);
    }
    return message;
  };

  document.addEventListener("input", ({ target }) => clear(target));
  document.addEventListener("emberwatch:morphed", () => problems.forEach((note, field) => (field.isConnected ? mark(field, note) : clear(field))));
}
