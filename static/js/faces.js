// Draws the cards in a box as cards, over its text.
import { element } from "./dom.js";
import { areMelds, words } from "./entry.js";

const CARD = /^(JK|10|[1-9AJQK])([♣♦♥♠CDHS]?)$/;

// Where rows are listed, only the current box has room, only suits need it, and only until the
// server has laid the cards out.
export function drawCards(pad) {
  const listed = pad.form.querySelector(".pad-drawing:empty") && pad.current;
  for (const box of pad.way.querySelectorAll("[data-seat] [data-pad]")) {
    const isShown = box.closest(".is-open") || (box === listed && areMelds(box.value));
    const text = isShown && pad.holdsCards(box) ? box.value.toUpperCase() : "";
    if (text !== (box.drawn ?? "")) drawIn(box, text, pad.pack);
  }
}

// Text that is not plainly cards stays text.
function drawIn(box, text, pack) {
  box.drawn = text;
  box.parentElement.querySelector(".faces")?.remove();
  const melds = text.split("/").map((meld) => words(meld).map((word) => word.match(CARD)));
  if (!text || melds.flat().includes(null)) return;
  const face = ([, rank, mark]) => cardFace(rank, mark, pack);
  const groups = melds.map((meld) => element("span", { className: "cards" }, ...meld.map(face)));
  box.before(element("span", { className: "faces", ariaHidden: "true" }, ...groups));
}

// `mark` is a suit's symbol or letter, or nothing.
export function cardFace(rank, mark, pack) {
  const suit = pack.suits.find(({ letter, symbol }) => [letter, symbol].includes(mark));
  const isWild = rank === "JK" || pack.wild.includes(rank);
  return element(
    "span",
    { className: `card suit-${rank === "JK" ? "joker" : suit?.word}` },
    element("b", {}, rank === "1" ? "A" : rank),
    element("i", {}, suit?.symbol ?? (isWild ? "★" : rank === "1" ? "↓" : "")),
  );
}
