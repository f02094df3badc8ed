// The pad's keys, for changing one card of a photo or adding those that it missed.
import { button, element } from "../dom.js";
import { Keypad } from "../keypad.js";

export class CardKeys extends Keypad {
  // `onCard` gets a card such as 7♥, or nothing to remove one. `onSuit` gets a suit's symbol.
  constructor(box, { onCard, onSuit, onDone }) {
    super(element("form", { className: "keypad" }), box.pack, onDone);
    Object.assign(this, { box, onCard, onSuit });
    this.root.ariaLabel = "Keys for a card";
  }

  open(card, hasSuits) {
    const suit = this.pack.suits.findIndex(({ symbol }) => card?.endsWith(symbol));
    if (suit >= 0) this.suit = suit;
    this.isAdding = !card;
    const input = element("input", { hidden: true });
    const keypads = [hasSuits ? "card" : "ranks"];
    this.root.replaceChildren();
    this.label(card ? "Keep" : "Finished");
    this.attach(input, { keypads, lowAce: this.box.lowAce });
    this.root.append(input); // A single card's key looks at its form.
  }

  bar() {
    const remove = button("button photo-remove", "Remove this card", () => this.onCard(""));
    return this.isAdding ? [] : [remove];
  }

  suitKeys() {
    const row = super.suitKeys();
    row.onclick = () => this.onSuit(this.pack.suits[this.suit].symbol);
    return row;
  }

  write(text) {
    this.onCard(text.replace(",", ""));
  }
}
