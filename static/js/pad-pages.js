// A way with many boxes shows one player at a time, under a strip of all.
import { setText } from "./dom.js";
import { seatOf } from "./pad-form.js";

export function drawPages(pad) {
  const { way, current } = pad;
  if (!way.matches(".one-at-a-time")) return;
  const rows = [...way.querySelectorAll("[data-seat]")];
  const open =
    rows.find((row) => row.contains(current)) ??
    way.querySelector(".is-open:not([hidden])") ??
    rows.find((row) => !row.hidden);
  const unfinished = pad.blanks.map(seatOf);
  for (const row of rows) {
    const { seat } = row.dataset;
    const tab = way.querySelector(`[data-turn-to="${seat}"]`);
    row.classList.toggle("is-open", row === open);
    if (tab.ariaPressed !== String(row === open)) tab.ariaPressed = row === open;
    tab.classList.toggle("is-done", !unfinished.includes(seat) && !pad.satOut(seat));
    setText(tab.querySelector("small"), pad.satOut(seat) ? "sat out" : pad.countedElsewhere(seat));
  }
}
