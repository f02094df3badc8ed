// The box that a photo fills. Its text is what the keys would have written.
import { addCard, areMelds, isTotal, sumOf, words } from "../entry.js";

const SUIT = /[♣♦♥♠]/;

const cardsIn = (text) => words(text.replaceAll("/", " "));

export class Box {
  constructor(input, keypad) {
    const { pack, keypads, lowAce, mode } = keypad;
    Object.assign(this, { input, keypad, pack, keypads, lowAce, mode });
    this.before = this.written = input.value;
    const holdsCards = !isTotal(keypad.text) && !/^none$/i.test(keypad.text);
    this.held = holdsCards ? keypad.text.trim().replaceAll("\n", " / ") : "";
    this.byRanks = keypads.includes("ranks") || !pack.suits.length;
    this.needsMelds = keypads[0] === "melds";
  }

  get name() {
    return this.input.ariaLabel ?? this.input.labels[0].textContent;
  }

  get heldCards() {
    return cardsIn(this.held);
  }

  // Meanwhile another phone may have filled it, or saved the hand.
  get isOurs() {
    const { input } = this;
    const isOpen = input === this.keypad.input && input.offsetParent && !input.readOnly;
    return Boolean(isOpen) && input.value === this.written;
  }

  get holdsMelds() {
    return areMelds(this.held);
  }

  // Melds cannot follow loose cards.
  takesMelds(adds) {
    const isLoose = adds && this.held && !this.holdsMelds;
    return this.needsMelds || (this.keypads.includes("melds") && !isLoose);
  }

  hasOwnValue(card) {
    return this.pack.singles.some(({ cards }) => cards.includes(card));
  }

  asRank(card) {
    return this.hasOwnValue(card) ? card : card.replace(SUIT, "");
  }

  // `groups` are lists of cards such as 7♥. With `adds` they follow what the box held.
  fill(groups, { adds, asMelds }) {
    const held = adds ? this.held : "";
    if (!groups.length) return this.write(adds ? this.before : "", this.mode);
    if (asMelds) {
      const melds = [...held.split("/"), ...groups.map((group) => group.join(" "))];
      const spelled = (meld) => (this.pack.suits.length ? meld : meld.map((c) => this.asRank(c)));
      const written = melds.map((meld) => spelled(words(meld)).join(" ")).filter(Boolean);
      return this.write(written.join(" / "), "melds");
    }
    const cards = [...cardsIn(held), ...groups.flat()];
    const text = cards.map((card) => (this.byRanks ? this.asRank(card) : card)).reduce(addCard, "");
    // A card that kept its suit would be taken for a meld, unless a comma follows.
    const isNoMeld = this.byRanks && this.keypads.includes("melds") && areMelds(text);
    const mode = this.keypads.find((each) => each !== "total");
    this.write(isNoMeld ? `${text},` : text, mode);
  }

  restore() {
    this.write(this.before, this.mode);
  }

  // The keys follow, so that a missed card can be tapped in.
  write(text, mode) {
    if (mode !== this.keypad.mode) this.keypad.show(mode);
    if (text !== this.written) this.keypad.write(text);
    this.written = text;
  }

  // Null where only the server can say, or where the box's cards are not simply added up.
  get sum() {
    const ranks = cardsIn(this.written).map((card) => this.asRank(card));
    const { adds } = JSON.parse(this.input.dataset.pad ?? "{}");
    return sumOf(ranks.reduce(addCard, ""), this.pack, { keypads: [], adds, lowAce: this.lowAce });
  }
}
