// A photo and its cards, over the page. Every change goes straight into the box, and none saves.
import { button, element, setText } from "../dom.js";
import { ignoreSecondTap } from "../double-tap.js";
import { cardFace } from "../faces.js";
import { Box } from "./box.js";
import { CardKeys } from "./card-keys.js";
import { PhotoCard, inGroups, showsAgain } from "./cards.js";
import { MarkedPhoto } from "./marks.js";
import { asJpeg, read, shrunk } from "./sending.js";

const HOW = "Tap a card to change it, or its mark to remove it.";
const OVERTAKEN = "Another phone has changed this box, so the photo was not used.";
const ADDING = "adding";

const href = new URL("../../camera.css", import.meta.url);
const styled = new Promise((resolve) => {
  document.head.append(
    element("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }),
  );
});

let latest = null;

// Takes the file that was just picked.
export async function review(picker, keypad) {
  const [file] = picker.files;
  picker.value = ""; // So that the same file can be picked again.
  if (!file) return;
  await styled;
  const earlier = latest?.dialog.open ? latest : null;
  const [input, isMore] = [earlier?.box.input ?? picker.box ?? keypad.input, earlier?.wantsMore];
  if (earlier && !isMore) return earlier.load(file);
  latest?.discard();
  latest = new Review(picker, new Box(input, keypad), isMore ? earlier : null);
  latest.load(file);
}

class Review {
  cards = [];
  chosen = null; // The card that the keys are for, or ADDING.

  // `earlier` is the photo that this one was taken to add to.
  constructor(picker, box, earlier) {
    Object.assign(this, { picker, box });
    this.heldCards = earlier?.allCards ?? box.heldCards;
    this.photo = new MarkedPhoto((card) => this.toggle(card));
    this.keys = new CardKeys(box, {
      onCard: (name) => this.keyed(name),
      onSuit: (symbol) => this.suited(symbol),
      onDone: () => this.choose(null),
    });
    this.build();
    box.input.review = this;
    this.dialog.showModal();
  }

  build() {
    const part = (tag, name, ...children) =>
      element(tag, { className: `photo-${name}` }, ...children);
    this.total = part("p", "total");
    this.note = part("p", "note");
    this.tray = part("div", "tray");
    this.options = part("div", "options");
    this.working = part("p", "working");
    for (const spoken of [this.total, this.note]) spoken.setAttribute("role", "status");
    this.retake = button("button", "Retake", () => this.pick(false));
    this.more = button("button", "Add a photo", () => this.pick(true));
    this.done = button("button button--main", "Done", () => this.close());
    this.actions = part("div", "actions", this.retake, this.more, this.done);
    const head = part(
      "div",
      "head",
      element("h2", {}, this.box.name),
      button("button", "Take back", () => this.takeBack()),
    );
    const panel = part(
      "div",
      "panel",
      this.total,
      this.note,
      this.tray,
      this.working,
      this.options,
      this.keys.root,
      this.actions,
    );
    this.dialog = part("dialog", "review", head, this.photo.root, panel);
    this.dialog.ariaLabel = "Photo of the cards";
    document.body.append(this.dialog);

    // Some sums, and every refusal, are the server's to give. The pad hears them.
    this.padStatus = this.box.input.form.querySelector(".pad-status");
    this.listener = new MutationObserver(() => this.drawWorking());
    if (this.padStatus)
      this.listener.observe(this.padStatus, { childList: true, attributes: true });
  }

  pick(wantsMore) {
    this.wantsMore = wantsMore;
    this.picker.click();
  }

  async load(file) {
    this.file = file;
    this.take({ cards: [] });
    const canvas = await shrunk(file);
    if (this.file !== file) return;
    this.photo.show(canvas);
    const answer = await read((canvas && (await asJpeg(canvas))) ?? file, this.picker.dataset);
    if (this.file !== file || !this.dialog.open) return;
    this.file = null;
    this.take(answer);
    (this.cards.length ? this.done : this.retake).focus();
  }

  take({ cards = [], melds, advice, error }) {
    this.cards = cards.map((card) => new PhotoCard(card));
    this.adds = !showsAgain(this.cards, this.heldCards);
    // Breaking up the melds that it joins could turn a low ace high.
    this.areMelds = melds || (this.adds && this.box.holdsMelds);
    Object.assign(this, { advice: error ?? advice, chosen: null });
    this.changed();
  }

  get kept() {
    return this.cards.filter((card) => !card.isRemoved);
  }

  // With their suits, which the box may not have.
  get allCards() {
    return [...(this.adds ? this.heldCards : []), ...this.kept.map(({ name }) => name)];
  }

  get asMelds() {
    return this.box.needsMelds || (this.areMelds && this.box.takesMelds(this.adds));
  }

  changed() {
    if (this.box.isOurs) {
      const groups = inGroups(this.kept).map((group) => group.map(({ name }) => name));
      this.box.fill(groups, this);
    } else {
      Object.assign(this, { cards: [], advice: OVERTAKEN, chosen: null, file: null });
    }
    this.draw();
  }

  toggle(card) {
    card.isRemoved = !card.isRemoved;
    this.chosen = null;
    this.changed();
  }

  choose(card) {
    this.chosen = card;
    const hasSuits = this.asMelds ? this.box.pack.suits.length : !this.box.byRanks;
    if (card) this.keys.open(card.name, hasSuits);
    this.draw();
    if (!card) ignoreSecondTap(); // Done comes back where the keys were.
  }

  keyed(name) {
    const { chosen, cards } = this;
    if (chosen === ADDING) {
      if (name) cards.push(new PhotoCard({ card: name, group: cards.at(-1)?.group }));
      else if (!cards.at(-1)?.box) cards.pop();
      return this.changed();
    }
    // A rank's key leaves the card its suit, unless that would give it another key's value.
    const isRank = /^(10|[1-9AJQK])$/.test(name) && !this.box.hasOwnValue(name + chosen.suit);
    const suit = isRank ? chosen.suit : "";
    Object.assign(chosen, name ? { name: name + suit, sure: true } : { isRemoved: true });
    this.choose(null);
    this.changed();
  }

  suited(symbol) {
    if (!this.chosen.suit) return;
    Object.assign(this.chosen, { name: this.chosen.rank + symbol, sure: true });
    this.changed();
  }

  draw() {
    const { cards, chosen, file, dialog } = this;
    dialog.classList.toggle("is-reading", Boolean(file));
    this.photo.draw(cards, chosen);
    this.drawTotal();
    this.drawWorking();
    const doubts = this.kept.filter((card) => !card.sure).length;
    const check = doubts ? `Check the ${doubts > 1 ? `${doubts} cards` : "card"} with a “?”.` : "";
    const warning = [check, this.advice].filter(Boolean).join(" ");
    setText(this.note, file || chosen ? "" : warning || HOW);
    this.note.classList.toggle("is-warning", Boolean(warning));
    keepingFocus(this.tray, () => this.drawTray());
    keepingFocus(this.options, () => this.drawOptions());
    this.more.hidden = !this.kept.length;
    this.done.classList.toggle("button--main", cards.length > 0);
    setText(this.done, cards.length ? "Done" : "Tap them in");
    this.retake.classList.toggle("button--main", !cards.length && !file);
    this.options.hidden = this.actions.hidden = Boolean(chosen);
    this.keys.root.hidden = !chosen;
    this.total.hidden = chosen instanceof PhotoCard; // The close-up needs its room.
  }

  drawTotal() {
    const { length } = this.allCards;
    const { sum } = this.box;
    const count = `${length} card${length === 1 ? "" : "s"}`;
    const said = this.file ? "Reading the cards…" : this.cards.length ? count : "No cards yet";
    const hasSum = this.cards.length && sum !== null;
    this.total.replaceChildren(said, hasSum ? element("b", {}, ` = ${sum}`) : "");
  }

  drawWorking() {
    const said = this.padStatus?.textContent ?? "";
    const repeatsSum = this.box.sum !== null && said.includes("=");
    setText(this.working, this.kept.length && !this.chosen && !repeatsSum ? said : "");
  }

  drawTray() {
    const key = (card) => {
      const face = cardFace(card.rank, card.suit, this.box.pack);
      const tap = () => this.choose(card === this.chosen ? null : card);
      const made = button(`photo-card ${card.kinds}`, face, tap);
      return Object.assign(made, {
        ariaLabel: `Change ${card.spoken}`,
        ariaPressed: card === this.chosen,
      });
    };
    const add = button("photo-card photo-add", "+", () => this.choose(ADDING));
    Object.assign(add, { ariaLabel: "Add a missed card", ariaPressed: this.chosen === ADDING });
    const meld = (cards) => element("span", { className: "photo-meld" }, ...cards.map(key));
    const keys = this.asMelds ? inGroups(this.kept).map(meld) : this.kept.map(key);
    const { scrollTop } = this.tray;
    this.tray.replaceChildren(...(this.cards.length ? [...keys, add] : []));
    this.tray.scrollTop = scrollTop;
    this.tray.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  drawOptions() {
    const flag = (label, name) => {
      const chip = button("chip chip--flag", label, () => {
        this[name] = !this[name];
        this.changed();
      });
      return Object.assign(chip, { ariaPressed: Boolean(this[name]) });
    };
    const { box, heldCards, kept } = this;
    const mayBeMelds = box.takesMelds(this.adds) && !box.needsMelds;
    const lieAsMelds = inGroups(kept).every((group) => group.length > 2);
    const flags = [
      heldCards.length && flag(`Keep the earlier ${heldCards.length}`, "adds"),
      mayBeMelds && (lieAsMelds || this.areMelds) && flag("As melds", "areMelds"),
    ];
    this.options.replaceChildren(...(kept.length ? flags.filter(Boolean) : []));
  }

  // While the box still holds this photo's cards, its camera key comes back here.
  reopen() {
    if (!this.kept.length || !this.box.isOurs) return false;
    this.dialog.showModal();
    this.choose(null);
    this.done.focus();
    return true;
  }

  takeBack() {
    if (this.box.isOurs) this.box.restore();
    this.cards = [];
    this.close();
  }

  close() {
    ignoreSecondTap(); // Save is underneath.
    this.dialog.close();
    if (this.box.isOurs) this.box.input.focus({ preventScroll: true });
  }

  discard() {
    this.file = this.box.input.review = null;
    this.listener.disconnect();
    this.dialog.close();
    this.dialog.remove();
  }
}

// Redrawing must not drop someone who is using a keyboard.
function keepingFocus(part, redraw) {
  const keys = () => [...part.querySelectorAll("button")];
  const at = keys().indexOf(document.activeElement);
  redraw();
  keys()[at]?.focus({ preventScroll: true });
}
