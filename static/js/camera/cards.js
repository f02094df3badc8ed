// The cards of one photo, as the player corrects them.
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const WORDS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
const SAME_CARDS = 2 / 3;

export class PhotoCard {
  isRemoved = false;

  // As the API gives it. One that is tapped in has no box.
  constructor({ card, sure = true, box, group }) {
    const name = card.replace(/[CDHS]$/, (letter) => SYMBOLS[letter]);
    Object.assign(this, { name, sure, box, group });
  }

  get suit() {
    return this.name.match(/[♣♦♥♠]/)?.[0] ?? "";
  }

  get rank() {
    return this.name.replace(this.suit, "");
  }

  get suitWord() {
    return this.name === "JK" ? "joker" : WORDS[this.suit];
  }

  get spoken() {
    return `${this.name === "JK" ? "joker" : this.name}${this.sure ? "" : ", in doubt"}`;
  }

  get kinds() {
    return this.isRemoved ? "is-removed" : this.sure ? "" : "is-doubtful";
  }
}

export function inGroups(cards) {
  const numbers = new Set(cards.map(({ group }) => group));
  return [...numbers].map((number) => cards.filter(({ group }) => group === number));
}

// Whether a photo is of the cards that a box holds already, which may lack their suits.
export function showsAgain(cards, held) {
  const unmatched = [...cards];
  const found = held.filter((name) => {
    const at = unmatched.findIndex((card) => [card.name, card.rank].includes(name));
    return at >= 0 && unmatched.splice(at, 1);
  });
  return found.length > 1 && found.length >= SAME_CARDS * held.length;
}
