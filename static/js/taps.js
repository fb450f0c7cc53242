/* A second tap at the same place within 400 ms counts for nothing, whatever has slid under the finger since. */
"use strict";
{
  const DOUBLE_TAP_MS = 400;
  const SLIP_PX = 20;
  // The latest tap that counted. It is kept across pages, since the first tap may have followed a link.
  let last = JSON.parse(sessionStorage.getItem("tap")) ?? { time: 0 };
  let lastTarget = null;
  let labelled = null;
  // Nobody scrolls in the middle of a double tap. The page may, as a reply comes in.
  const scrolled = () => scrollY + document.getElementById("drawer").scrollTop;
  let scrolledThen = null;
  document.addEventListener("emberwatch:morphed", () => (scrolledThen &&= { by: scrolled() }));

  const timeOf = (event) => performance.timeOrigin + event.timeStamp;
  const isByKey = (event) => event.type === "click" && event.detail === 0;

  function isAtLastPlace(event) {
    if (isByKey(event)) return event.target === lastTarget;
    if (!last.box || (scrolledThen && Math.abs(scrolled() - scrolledThen.by) > SLIP_PX)) return false;
    const { clientX: x, clientY: y } = event;
    const { left, right, top, bottom } = last.box;
    return Math.hypot(x - last.x, y - last.y) <= SLIP_PX || (left < x && x < right && top < y && y < bottom);
  }

  function isSecondTap(event) {
    const { target } = event;
    const wantsBoth = target === lastTarget && !target.closest("a, summary, button:not(.stepper *, .buy *), [type=checkbox], label:has([type=checkbox])");
    return Math.abs(timeOf(event) - last.time) < DOUBLE_TAP_MS && isAtLastPlace(event) && !wantsBoth;
  }

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("mousedown", (event) => isSecondTap(event) && ignore(event), true);
  addEventListener("click", (event) => {
    // A label passes its click on to its field.
    if (event.target === labelled) return void (labelled = null);
    if (isSecondTap(event)) return ignore(event);
    const control = event.target.closest("button, a, summary, label, input, select, textarea");
    labelled = control?.control ?? null;
    setTimeout(() => (labelled = null));
    [lastTarget, scrolledThen] = [event.target, { by: scrolled() }];
    last = { time: timeOf(event) };
    if (!isByKey(event) && control) {
      const box = control.matches("button") ? control.getBoundingClientRect().toJSON() : {};
      last = { ...last, x: event.clientX, y: event.clientY, box };
    }
    sessionStorage.setItem("tap", JSON.stringify(last));
  }, true);
}
