// Opens a pad on the player whose score was tapped. A key replaces what a box holds, so nobody
// else's filled box is ever chosen for them.
import { seatOf } from "./pad-form.js";

export function openOn(pad, asked) {
  const seat = asked?.match(/^\d+$/)?.[0] ?? null;
  const ownCount = pad.otherBoxes(seat).find((box) => box.value);
  if (ownCount) pad.put("way", ownCount.closest(".way").dataset.way);
  const rows = [...pad.way.querySelectorAll("[data-seat]")];
  const row = rows.find((each) => each.dataset.seat === seat);
  const satOut = row?.querySelector("[data-pad]") && pad.satOut(seat);
  if (satOut) pad.put(`sat-${seat}`, "");
  const box = pad.boxes.find((each) => seatOf(each) === seat) ?? pad.blanks[0];
  pad.select(box);
  if (satOut) {
    const name = row.querySelector(".pad-name").textContent;
    pad.announce(`${name} sat this hand out. If they played, enter their count.`);
  } else if (seat && (!row || row.hidden)) {
    pad.announce("That player was not at the table for this hand.");
  } else if (!box && pad.boxes.length) {
    pad.announce("Tap a box to change it.");
  }
}
