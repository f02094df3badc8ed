// Keys for a text input: figures, ranks, cards with suits, melds, or a few options.
// A phone's own keyboard has no minus sign and no cards.
import { cameraKeys } from "./camera-key.js";
import { button, element, setText } from "./dom.js";
import {
  addCard,
  addFigure,
  areMelds,
  breakMeld,
  isTotal,
  isWord,
  rubOut,
  stepSign,
} from "./entry.js";
import { recall, remember } from "./storage.js";

const SHORT_TEXT = 4;

export class Keypad {
  suit = 0;

  // `pack` comes from the server. The input gets an "input" event for every key.
  constructor(root, pack, onNext) {
    Object.assign(this, { root, pack, onNext });
    this.next = button("", "Next", () => onNext());
    // The keys must not take the focus from the box that they fill.
    root.addEventListener("mousedown", (event) => event.preventDefault());
  }

  // With `replace`, the first figure typed replaces what the box holds.
  attach(input, { keypads, options = [], words = [], lowAce, replace = false, extras = [] }) {
    const drawn = this.next.isConnected && this.layout;
    Object.assign(this, { input, keypads, options, words, lowAce, replace, extras });
    const { text } = this;
    const fitting = keypads.filter((mode) => !text || (mode === "total") === isTotal(text));
    const liked = areMelds(text) && keypads.includes("total") ? "melds" : recall(this.memory);
    // Someone who counts by cards goes on doing so, even in a box that takes no melds.
    const nearest = liked && liked !== "total" && fitting.find((mode) => mode !== "total");
    this.mode = fitting.includes(liked) ? liked : nearest || (fitting[0] ?? keypads[0]);
    input.inputMode = "none";
    // Most boxes take the same keys as the last, and drawing them is the dearest part of a tap.
    if (this.layout !== drawn) this.show(this.mode);
    this.labelSteps();
  }

  get layout() {
    const { mode, keypads, options, words, lowAce, extras } = this;
    return [mode, keypads, options, words, lowAce, extras.length].join("|");
  }

  // What the next key adds to. It replaces a word.
  get text() {
    return isWord(this.input.value, this.words) ? "" : this.input.value;
  }

  // Another round may have other wild cards.
  usePack(pack) {
    const isNew = JSON.stringify(pack) !== JSON.stringify(this.pack);
    this.pack = pack;
    if (isNew && this.next.isConnected) this.show(this.mode);
  }

  // One choice for all boxes that take a total, so that the keys never change by themselves.
  get memory() {
    return this.keypads.includes("total") ? "keypad" : `keypad-${this.keypads}`;
  }

  labelSteps() {
    for (const key of this.root.querySelectorAll(".key--step")) {
      setText(key, stepSign(this.input.value) + key.textContent.slice(1));
    }
  }

  label(text, isMain = false) {
    setText(this.next, text);
    this.next.classList.toggle("is-save", isMain);
  }

  show(mode) {
    this.mode = mode;
    this.input.inputMode = mode === "typing" ? "text" : "none";
    const held = this.root.contains(document.activeElement) && document.activeElement.textContent;
    const hasSuits = ["cards", "card", "melds"].includes(mode);
    const rows = [this.words.length && this.wordKeys(), hasSuits && this.suitKeys(), this.keys()];
    this.root.replaceChildren(...this.bar(), ...rows.filter(Boolean));
    this.labelSteps();
    // Redrawing must not drop someone who is using a keyboard.
    [...this.root.querySelectorAll("button")].find((key) => key.textContent === held)?.focus();
  }

  bar() {
    const pieces = this.pack.tiles ? "Tiles" : "Cards";
    const names = { total: "Total", melds: this.pack.tiles ? "Sets" : "Melds", typing: "Type" };
    const hasCards = this.keypads.some((mode) => mode !== "total" && mode !== "options");
    const tabs = (hasCards ? [...this.keypads, "typing"] : []).map((mode) => {
      const tab = button("", names[mode] ?? pieces, () => this.choose(mode));
      tab.ariaPressed = mode === this.mode;
      return tab;
    });
    const parts = tabs.length ? [element("span", { className: "segments" }, ...tabs)] : [];
    parts.push(...this.extras, ...cameraKeys(this));
    return parts.length ? [element("div", { className: "keypad-bar" }, ...parts)] : [];
  }

  choose(mode) {
    if (mode !== "typing") remember(this.memory, mode);
    this.show(mode);
    // A phone opens or closes its keyboard only when the focus arrives.
    this.input.blur();
    this.input.focus({ preventScroll: mode !== "typing" });
  }

  write(text) {
    if (this.input.readOnly) return;
    this.replace = false;
    this.input.value = text;
    this.labelSteps();
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
    // Measuring costs a layout, so only text that may overflow is scrolled to its end.
    if (text.length > SHORT_TEXT) this.input.scrollLeft = this.input.scrollWidth;
  }

  key(label, kind, edit, spoken) {
    const key = button(`key ${kind}`, label, () => this.write(edit(this.text)));
    if (spoken) key.ariaLabel = spoken;
    return key;
  }

  keys() {
    const makers = { total: this.figureKeys, options: this.optionKeys, typing: () => [] };
    const keys = (makers[this.mode] ?? this.rankKeys).call(this);
    if (!["options", "typing"].includes(this.mode)) {
      keys.push(this.key("⌫", "key--quiet", rubOut, "Rub out"));
    }
    // Three rows always; the Next key takes what is left of the last.
    const columns = keys.length > 14 ? 6 : 5;
    const saves = this.next.classList.contains("is-save") ? "is-save" : "";
    this.next.className = `key key--next key--span-${columns - (keys.length % columns)} ${saves}`;
    const className = `keys ${columns === 6 ? "keys--six" : ""}`;
    return element("div", { className }, ...keys, this.next);
  }

  figureKeys() {
    const figure = (text, kind = "", spoken = "") => {
      const replaces = () => this.replace && !text.startsWith("+");
      return this.key(text, kind, (held) => addFigure(replaces() ? "" : held, text), spoken);
    };
    const keys = [..."1234567890"].map((digit) => figure(digit));
    keys.push(figure("−", "key--quiet", "Minus"), figure("+", "key--quiet", "Plus"));
    if (this.pack.fives) {
      ["+5", "+10", "+15"].forEach((step, row) => {
        keys.splice(
          Math.min(6 * row + 5, keys.length),
          0,
          figure(step, "key--quiet key--word key--step"),
        );
      });
    }
    return keys;
  }

  wordKeys() {
    return element("div", { className: "keys keys--suits" }, ...this.optionKeys(this.words));
  }

  optionKeys(options = this.options) {
    return options.map((option) =>
      button(`key ${option.length > 2 ? "key--word" : ""}`, option, () => {
        this.write(option);
        this.onNext({ picked: true });
      }),
    );
  }

  get face() {
    return `key--card ${this.pack.tiles ? "key--tile" : ""}`;
  }

  rankKeys() {
    const { ranks, singles, wild, joker, tiles } = this.pack;
    const suit = this.mode === "ranks" ? null : this.pack.suits[this.suit];
    const add = (card) => (text) => addCard(this.mode === "card" ? "" : text, card);
    const rankKey = (rank, label = rank, kind = "") => {
      const card = !suit ? rank : tiles ? suit.letter + rank : rank + suit.symbol;
      const spoken = suit && (tiles ? `${suit.word} ${label}` : `${label} of ${suit.word}`);
      const key = this.key(label, `${this.face} ${kind} suit-${suit?.word}`, add(card), spoken);
      if (suit && !kind) key.append(element("small", {}, suit.symbol));
      // It keeps its name, and its title is read out after that.
      if (wild.includes(rank)) {
        key.title = "Wild";
        key.append(element("i", { className: "key-wild", ariaHidden: "true" }, "wild"));
      }
      return key;
    };
    const keys = ranks.map(([rank]) => rankKey(rank));
    if (!suit) keys.push(...singles.map((single) => this.singleKey(single)));
    if (joker !== null)
      keys.push(this.key("Joker", `${this.face} key--word suit-joker`, add("JK")));
    // In a meld, only jokers can leave an ace's place open.
    if (this.lowAce >= 0 && (this.mode !== "melds" || joker !== null))
      keys.push(rankKey("1", "Low A", "key--word"));
    return keys;
  }

  // Of cards that share a key, it gives the one that the hand has used least, as the pack allows.
  singleKey({ label, cards }) {
    const uses = (card) => [...new FormData(this.input.form).values()].join().split(card).length;
    const add = (text) => {
      const more = addCard(text, [...cards].sort((a, b) => uses(a) - uses(b))[0]);
      return this.keypads.includes("melds") && areMelds(more) ? `${more},` : more;
    };
    const colour = /[♦♥]/.test(cards[0]) ? "suit-red" : "";
    return this.key(label, `${this.face} ${colour} ${cards[1] ? "key--word" : ""}`, add);
  }

  // A suit stays chosen, so a run takes one tap a card.
  suitKeys() {
    const keys = this.pack.suits.map((suit, at) => {
      const key = button(`key ${this.face} suit-${suit.word}`, suit.symbol, () => {
        this.suit = at;
        this.show(this.mode);
      });
      return Object.assign(key, { ariaLabel: suit.word, ariaPressed: at === this.suit });
    });
    if (this.mode === "melds") {
      keys.push(
        this.key(this.pack.tiles ? "Next set" : "Next meld", "key--quiet key--word", breakMeld),
      );
    }
    return element("div", { className: "keys keys--suits" }, ...keys);
  }
}
