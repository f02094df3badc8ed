// The text in a box: what a key does to it, and what it adds up to.
const TOTAL = /^\d*([−+-]\d*)*$/;

export const isTotal = (text) => TOTAL.test(text.trim().replace(/ *([−+-]) */g, "$1"));

// Whether it is one of the `labels` that a box takes in place of a count, such as "Drop".
export const isWord = (text, labels = []) =>
  labels.some((label) => label.toLowerCase() === text.trim().toLowerCase());

export const words = (text) => text.split(/[\s,]+/).filter(Boolean);

// Alone, a card's number would be read as a total; a comma after it says that it is a card.
function cardsText(cards) {
  const text = cards.join(" ");
  return /^\d+$/.test(text) ? `${text},` : text;
}

export function addCard(text, card) {
  return cardsText([...(isTotal(text) ? [] : words(text)), card]);
}

// Cards on the table that all have their suits are melds, unless a comma at the end says not.
export const areMelds = (text) =>
  text.includes("/") ||
  (/[♣♦♥♠]/.test(text) && !/,$/.test(text) && words(text).every((w) => /[♣♦♥♠]|JK/.test(w)));

export function breakMeld(text) {
  return isTotal(text) || text.endsWith("/") ? text : `${text} /`;
}

// After a minus, steps of five go on subtracting, as when counting the cards that are held.
export const stepSign = (text) => (/[−-]\d*$/.test(text) ? "−" : "+");

export function addFigure(text, figure) {
  const total = isTotal(text) ? text : "";
  if (/^\d/.test(figure)) return total.replace(/^0$/, "") + figure;
  const term = figure.length > 1 ? stepSign(total) + figure.slice(1) : figure;
  return (total.replace(/[−+-]$/, "") + term).replace(/^\+/, "");
}

export function rubOut(text) {
  return isTotal(text) ? text.slice(0, -1) : cardsText(words(text).slice(0, -1));
}

// The sum of plain cards or figures, by the values that the server gave. Null if there is
// nothing to add, or if it is for the server to say, as melds are.
export function sumOf(text, pack, { keypads, adds, lowAce }) {
  if (isTotal(text)) {
    if (!keypads.includes("total")) return null;
    const figures = text.replaceAll("−", "-").replaceAll(" ", "");
    if (/^\d+-$/.test(figures)) return -parseInt(figures); // As on a calculator.
    if (!/^[+-]?\d+([+-]\d+)+$/.test(figures)) return null;
    return figures.match(/[+-]?\d+/g).reduce((sum, term) => sum + Number(term), 0);
  }
  if (!adds || (keypads.includes("melds") && areMelds(text))) return null;
  const cards = words(text.toUpperCase());
  const values = { ...Object.fromEntries(pack.ranks), JK: pack.joker };
  values[1] ??= lowAce ?? values.A;
  for (const single of pack.singles) for (const card of single.cards) values[card] = single.points;
  // Beside a 2 or a wild card, the server may find that a played ace is low.
  const hasAny = (...ranks) => cards.some((card) => ranks.includes(card.replace(/[♣♦♥♠]/, "")));
  if (lowAce >= 0 && hasAny("A") && hasAny("2", "JK", ...pack.wild)) return null;
  const points = cards.map((card) => values[card]);
  return points.includes(undefined) || points.includes(null)
    ? null
    : points.reduce((a, b) => a + b, 0);
}

// The same, or the number itself if it stands alone.
export function valueIn(text, pack, hints) {
  const isNumber =
    (hints.most || hints.keypads.includes("total")) && /^[−+-]?\d+$/.test(text.trim());
  return isNumber ? Number(text.replace("−", "-")) : sumOf(text, pack, hints);
}

export const signed = (number) => String(number).replace("-", "−");
