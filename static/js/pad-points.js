// A hand's points, where the game's formula says that they are multiples of what was typed.
// tests/cases/points.jsonl holds this to the game's own scoring.
import { signed, valueIn } from "./entry.js";
import { hints, labelOf } from "./pad-form.js";

function formulaFor(pad) {
  if (pad.rejoined.length) return null;
  const keys = pad.chosen.map((input) => JSON.parse(input.parentElement.dataset.choice).field);
  const formula = pad.scoring.formulas[keys.join(" ")];
  const applies = pad.opener !== "" && (pad.opener !== "nobody" || formula?.if_nobody);
  return applies ? formula : null;
}

// A player's boxes, in whichever way they are counted.
function boxesOf(pad, seat) {
  const shown = [...pad.way.querySelectorAll(`[data-seat="${seat}"] [data-pad]:enabled`)];
  return shown.length ? shown : pad.otherBoxes(seat).filter((box) => !box.disabled);
}

const playing = (pad) =>
  pad.scoring.seats.filter((seat) => !pad.satOut(seat) && !pad.isEliminated(seat));

// By side. NaN where it depends on a box that is empty, or that only the server can read.
function pointsOn(pad) {
  const formula = formulaFor(pad);
  const { sides } = pad.scoring;
  const { blanks } = pad;
  const points = Object.fromEntries(playing(pad).map((seat) => [sides[seat], formula ? 0 : NaN]));
  if (!formula) return points;
  const give = (seat, amount) => {
    if (sides[seat] in points) points[sides[seat]] += amount;
  };
  give(pad.opener, formula.bonus);
  for (const seat of playing(pad)) {
    for (const box of boxesOf(pad, seat)) {
      const hinted = hints(box);
      const empty = blanks.includes(box) ? NaN : 0;
      const value = box.value.trim() ? (valueIn(box.value, pad.pack, hinted) ?? NaN) : empty;
      if (hinted.field in formula.own) give(seat, formula.own[hinted.field] * value);
      if (hinted.field in formula.opener) give(pad.opener, formula.opener[hinted.field] * value);
    }
  }
  return points;
}

// What the hand adds to each side's total. A fix takes off what it replaces.
export function gainsOn(pad) {
  const { sides, replaces } = pad.scoring;
  const points = pointsOn(pad);
  const gain = (side) => [side, (points[side] ?? 0) - (replaces[side] ?? 0)];
  return Object.fromEntries(sides.map(gain));
}

// The hand as it is pencilled on the sheet: each side's `cells`, as a figure and the words under
// it, and what it `adds` to the totals, if that is known.
export function pencilOf(pad) {
  const { seats, sides } = pad.scoring;
  const points = pointsOn(pad);
  const isKnown = !Object.values(points).some(Number.isNaN);
  const cells = isKnown ? scored(pad, points) : asTyped(pad);
  for (const seat of seats) if (pad.satOut(seat)) cells[sides[seat]] = ["", "sat out"];
  return { cells, adds: isKnown ? gainsOn(pad) : null };
}

function scored(pad, points) {
  const cell = ([side, each]) =>
    Number(side) === pad.scoring.sides[pad.opener]
      ? [side, [each ? signed(each) : "", formulaFor(pad).mark]]
      : [side, [signed(each)]];
  return Object.fromEntries(Object.entries(points).map(cell));
}

function asTyped(pad) {
  const { seats, sides } = pad.scoring;
  const arePairs = new Set(sides).size < sides.length;
  const label = (box) => (arePairs && !hints(box).bySide ? hints(box).says : labelOf(box));
  const typed = (boxes) =>
    boxes.filter((box) => box.value.trim()).map((box) => `${label(box)} ${pad.textIn(box)}`);
  const cells = Object.fromEntries(seats.map((seat) => [sides[seat], [""]]));
  // What is said of the whole hand goes under whoever opened it.
  cells[sides[pad.opener] ?? sides[seats[0]]].push(
    ...pad.choices,
    ...typed([...pad.way.querySelectorAll(".pad-row:not([data-seat]) [data-pad]:enabled")]),
  );
  for (const seat of seats) cells[sides[seat]].push(...typed(boxesOf(pad, seat)));
  return cells;
}
