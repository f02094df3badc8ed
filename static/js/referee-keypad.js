// The pad's keys, a row shorter, so that the verdict stays in view above them.
import { cameraKeys } from "./camera-key.js";
import { button } from "./dom.js";
import { Keypad } from "./keypad.js";

export class RefereeKeypad extends Keypad {
  // Someone who is typing or dictating goes on doing so in the next box.
  fill(box) {
    const typing = this.mode === "typing";
    this.attach(box, { keypads: [box.dataset.keypad], lowAce: this.pack.lowAce });
    if (typing) this.show("typing");
  }

  bar() {
    return [];
  }

  suitKeys() {
    const row = super.suitKeys();
    row.append(button("key key--quiet key--word", "Type", () => this.choose("typing")));
    if (!this.pack.suits.length) row.append(...cameraKeys(this));
    return row;
  }

  // The camera goes where there is room: here, unless the row of suits is empty.
  rankKeys() {
    return [...super.rankKeys(), ...(this.pack.suits.length ? cameraKeys(this) : [])];
  }

  keys() {
    const keys = super.keys();
    if (this.mode !== "typing") return keys;
    keys.className = "keys keys--suits";
    this.next.className = "key key--next";
    keys.prepend(button("key key--quiet key--word", "Keys", () => this.choose(this.keypads[0])));
    return keys;
  }

  // The keys rewrite a box on one line, which must not run typed melds together.
  // A card replaces the word that said there were none.
  key(label, kind, edit, spoken) {
    const lineBreak = this.mode === "melds" ? " / " : " ";
    const tidy = (text) => text.replace(/^none$/i, "").replaceAll("\n", lineBreak);
    return super.key(label, kind, (text) => edit(tidy(text)), spoken);
  }

  write(text) {
    super.write(text);
    this.input.scrollTop = this.input.scrollHeight;
    if (this.mode === "card" && text) this.onNext({ picked: true });
  }
}
