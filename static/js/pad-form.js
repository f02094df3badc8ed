// The pad's inputs: which are asked for, which are still empty, and what they hold.
import { setText } from "./dom.js";
import { isTotal, isWord, signed, sumOf } from "./entry.js";
import { isPocket } from "./server.js";

export const hints = (box) => (box.hints ??= JSON.parse(box.dataset.pad));
export const labelOf = (box) => box.parentElement.firstElementChild.textContent;
export const seatOf = (box) => (box.seat ??= box.closest(".pad-row").dataset.seat);

export class PadForm {
  constructor(form) {
    this.form = form;
    this.scoring = JSON.parse(form.dataset.scoring);
    // The seat of this phone's owner, where each player may send their own count.
    this.me = isPocket ? "" : form.dataset.me;
    this.inputs = [...form.elements].filter((each) => each.name && each.type !== "hidden");
    this.allBoxes = this.inputs.filter((input) => input.dataset.pad);
    // Every tap looks up dozens, and the form's own look-up is slow.
    this.byName = new Map([...form.elements].map((each) => [each.name, each]));
    this.readDeal();
  }

  // Takes in what the sheet now says of the open hand, or of one so many hands `ahead` of that.
  readDeal(ahead = 0) {
    this.deal = JSON.parse(this.form.querySelector("#deal").textContent);
    const { packs, dealer, notes } = this.deal;
    const { seats, sides } = this.scoring;
    this.pack = packs[ahead] ?? packs.at(-1);
    for (const note of this.form.querySelectorAll(".pad-note")) {
      setText(note, (!ahead && notes[sides[seatOf(note)]]) || "");
    }
    // Bids begin on the dealer's left.
    const first = String(seats[(seats.indexOf(dealer) + ahead + 1) % seats.length]);
    for (const rows of this.form.querySelectorAll("[data-rounds] .pad-rows")) {
      const inTurn = [...rows.querySelectorAll("[data-seat]")];
      rows.append(...inTurn.slice(0, inTurn.map(seatOf).indexOf(first)));
    }
  }

  field(name) {
    return this.byName.get(name);
  }

  get opener() {
    return this.field("opener")?.value;
  }

  get way() {
    return this.inputs.find((input) => input.name === "way" && input.checked).nextElementSibling;
  }

  satOut(seat) {
    return Boolean(this.field(`sat-${seat}`)?.checked);
  }

  mayRejoin(seat) {
    return this.deal.reentry !== null && this.deal.out.includes(Number(seat));
  }

  // And is not coming back for this hand.
  isEliminated(seat) {
    if (!this.deal.out.includes(Number(seat))) return false;
    return !(this.mayRejoin(seat) && this.field(`rejoin-${seat}`).checked);
  }

  // Whether a box is this player's, or their side's.
  belongsTo(player, box) {
    const owner = hints(box).bySide ? this.scoring.sides[player] : player;
    return String(owner) === seatOf(box);
  }

  // "none", "optional" or "required", as the server has said for each answer to "who went out?".
  need(box) {
    const { need, withCards } = hints(box);
    if (this.satOut(seatOf(box)) || this.isEliminated(seatOf(box))) return "none";
    if (withCards && !this.hasCards) return box.value ? "optional" : "none";
    if (this.opener === "nobody") return need.nobody;
    return this.opener && this.belongsTo(this.opener, box) ? need.own : need.other;
  }

  holdsCards(box) {
    return !isTotal(box.value) && !isWord(box.value, hints(box).words);
  }

  get hasCards() {
    const boxes = [...this.way.querySelectorAll("[data-seat] [data-pad]")];
    return boxes.some((box) => this.holdsCards(box) && this.need(box) !== "none");
  }

  // Where each player counts in their own way, a row's boxes under the ways that are not shown.
  otherBoxes(seat) {
    if (!("mixesWays" in this.form.dataset)) return [];
    const { way } = this;
    return this.allBoxes.filter((box) => seatOf(box) === String(seat) && !way.contains(box));
  }

  // A player's whole count in another way, in words. Tapping the row `reopens` it.
  countedElsewhere(seat) {
    const asked = this.otherBoxes(seat).filter((box) => this.need(box) !== "none");
    const isWhole = asked.every((box) => box.value || this.need(box) === "optional");
    if (!isWhole || seat === this.reopened) return "";
    const said = asked.map((box) => box.value && `${labelOf(box).toLowerCase()} ${box.value}`);
    return said.filter(Boolean).join(" · ");
  }

  // Hides and disables whatever this hand does not ask for. What it held is kept.
  arrange() {
    const { way } = this;
    const show = (part, need) => {
      part.toggleAttribute("hidden", need === "none");
      part.querySelector("input, select").toggleAttribute("disabled", need === "none");
    };
    for (const box of this.allBoxes) {
      const isReplaced = way.contains(box) && this.countedElsewhere(seatOf(box));
      const need = isReplaced ? "none" : this.need(box);
      show(box.parentElement, need);
      box.parentElement.classList.toggle("is-optional", need === "optional");
      box.classList.toggle("is-long", box.value.length > 9);
      const sum = sumOf(box.value, this.pack, hints(box));
      setText(box.nextElementSibling, sum === null ? "" : `= ${signed(sum)}`);
    }
    for (const part of way.querySelectorAll("[data-choice]")) {
      const { need } = JSON.parse(part.dataset.choice);
      show(part, this.opener === "nobody" ? need.nobody : need.other);
    }
    for (const part of this.form.querySelectorAll("[data-rejoin]")) {
      show(part, this.mayRejoin(part.dataset.rejoin) ? "optional" : "none");
      setText(part.querySelector("b"), String(this.deal.reentry));
    }
    for (const part of this.form.querySelectorAll("[data-player], option[label]")) {
      part.toggleAttribute("hidden", this.isEliminated(part.dataset.player ?? part.value));
      if (part.label) part.toggleAttribute("disabled", part.hidden);
    }
    for (const row of way.querySelectorAll("[data-seat]")) {
      const { seat } = row.dataset;
      const out = seat === this.opener && row.querySelector(".box") ? "went out" : "";
      const aside = this.satOut(seat)
        ? "sat out · tap to undo"
        : this.countedElsewhere(seat) || out;
      setText(row.querySelector(".pad-aside"), aside);
    }
  }

  // Those that the keypad fills, in order. A stepper has keys of its own.
  get boxes() {
    const boxes = [...this.way.querySelectorAll(":not(.box--steps) > [data-pad]:enabled")];
    if (!("rounds" in this.way.dataset)) return boxes;
    const fields = boxes.map((box) => hints(box).field);
    const round = (box) => fields.indexOf(hints(box).field);
    return boxes.sort((a, b) => round(a) - round(b));
  }

  get blanks() {
    return this.boxes.filter((box) => !box.value.trim() && this.need(box) === "required");
  }

  valueOf(input) {
    return ["checkbox", "radio"].includes(input.type) && !input.checked ? "" : input.value;
  }

  set(name, value) {
    for (const input of this.inputs.filter((each) => each.name === name)) {
      if (input.type === "radio") input.checked = value ? input.value === value : input.checked;
      else if (input.type === "checkbox") input.checked = Boolean(value);
      else if (input.value !== value) input.value = value;
    }
  }

  // What would be posted, without the inputs that are empty or not asked for.
  values() {
    const posted = [...new FormData(this.form)];
    return Object.fromEntries(posted.filter(([name, value]) => value && name !== "csrf_token"));
  }

  // The flags that are ticked, and the lists that have an answer.
  get chosen() {
    const inputs = this.way.querySelectorAll("[data-choice] > :enabled");
    return [...inputs].filter((input) => this.valueOf(input));
  }

  get rejoined() {
    return [...this.form.querySelectorAll(".rejoining :checked:enabled")];
  }

  // Who went out and whatever else was chosen, in words.
  get choices() {
    const inputs = this.opener ? [this.field("opener"), ...this.chosen] : this.chosen;
    return inputs.map((input) => input.selectedOptions?.[0].text ?? input.ariaLabel);
  }

  // With this phone's own sum.
  textIn(box) {
    return `${box.value.trim().replace(/,$/, "")} ${box.nextElementSibling.textContent}`.trim();
  }

  // The hand in words.
  summary() {
    const said = this.choices;
    const counted = "mixesWays" in this.form.dataset ? this.form : this.way;
    for (const box of counted.querySelectorAll("[data-pad]:enabled")) {
      if (this.textIn(box)) said.push(`${hints(box).says} ${this.textIn(box)}`);
    }
    const ticked = [...this.form.querySelectorAll(".sitting-out :checked"), ...this.rejoined];
    return [...said, ...ticked.map((input) => input.ariaLabel)].join(" · ");
  }
}
