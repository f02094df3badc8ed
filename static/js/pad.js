// Walks the pad: the current box, Next, and Save once nothing is missing.
import { button } from "./dom.js";
import { drawCards } from "./faces.js";
import { Keypad } from "./keypad.js";
import { PadForm, hints, seatOf } from "./pad-form.js";
import { drawPages } from "./pad-pages.js";
import { Preview } from "./pad-preview.js";
import { ignoreSecondTap } from "./double-tap.js";

export class Pad extends PadForm {
  current = null;
  sitOut = button("text-button", "Sat out", () => this.put(`sat-${seatOf(this.current)}`, "y"));

  // `onEdit(name, value)` follows each change; `onMove()` says that a box was left.
  constructor(form, { onSave, onEdit = () => {}, onMove = () => {}, onRound = () => {} }) {
    super(form);
    Object.assign(this, { onSave, onEdit, onMove, onRound });
    this.preview = new Preview(this);
    this.keypad = new Keypad(form.querySelector(".keypad"), this.pack, (how) => this.advance(how));
    form.classList.add("is-scripted");
    for (const box of this.allBoxes) box.inputMode = "none";

    // Cards and messages take room as they come, and the current box must stay in view.
    const sizes = new ResizeObserver(() => this.showCurrent());
    for (const part of form.querySelectorAll(".way, .box")) sizes.observe(part);

    form.addEventListener("input", ({ target }) => this.edited(target));
    form.addEventListener("focusin", ({ target }) => {
      if (target !== this.current && this.boxes.includes(target)) this.select(target);
    });
    form.addEventListener("click", ({ target }) => this.clicked(target));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.advance();
    });
  }

  edited(input) {
    this.notice = null;
    this.field("confirmed").value = "";
    input.removeAttribute("aria-invalid");
    for (const error of this.form.querySelectorAll(".error, .notice")) error.remove();
    this.onEdit(input.name, this.valueOf(input));
    for (const replaced of input.dataset.pad ? this.otherBoxes(seatOf(input)) : []) {
      if (replaced.value) this.onEdit(replaced.name, (replaced.value = ""));
    }
    this.refresh();
    if (!this.boxes.includes(input)) this.onMove();
  }

  readDeal(ahead) {
    super.readDeal(ahead);
    this.keypad?.usePack(this.pack);
  }

  put(name, value) {
    this.set(name, value);
    this.edited(
      this.inputs.findLast((input) => input.name === name && this.valueOf(input) === value),
    );
  }

  clicked(target) {
    const fill = target.closest("[data-fill]")?.dataset.fill;
    for (const [name, value] of Object.entries(JSON.parse(fill ?? "{}"))) this.put(name, value);
    const box = target.closest(".box")?.querySelector("input");
    if (target.dataset.step) return this.step(box, Number(target.dataset.step));
    if (target.matches(".box-nothing")) return this.giveNothing(box);
    if (box) return this.boxes.includes(box) && this.reach(box);
    const seat = target.closest("[data-turn-to]")?.dataset.turnTo;
    const row = seat ? this.way.querySelector(`[data-seat="${seat}"]`) : target.closest(".pad-row");
    if (row) this.openRow(row);
  }

  reach(box) {
    if (box !== this.current || box.readOnly) this.select(box);
  }

  step(box, by) {
    const number = Math.min((parseInt(box.value) || 0) + by, hints(box).most);
    this.put(box.name, number > 0 ? String(number) : "");
  }

  giveNothing(box) {
    ignoreSecondTap(); // The next player's key may come up in the same place.
    this.select(box);
    this.put(box.name, "0");
    this.advance({ picked: true });
  }

  openRow(row) {
    if (this.satOut(row.dataset.seat)) this.put(`sat-${row.dataset.seat}`, "");
    if (this.countedElsewhere(row.dataset.seat)) {
      this.reopened = row.dataset.seat;
      this.arrange();
    }
    const box = [...this.blanks, ...this.boxes].find((each) => row.contains(each));
    if (box) this.select(box);
  }

  // Brings the pad into line with its inputs, whoever changed them.
  refresh() {
    this.arrange();
    if (this.current ? !this.boxes.includes(this.current) : this.blanks.length) this.start();
    this.relabel();
    this.draw();
    if (!this.form.hidden) this.preview.request();
  }

  draw() {
    drawPages(this);
    drawCards(this);
  }

  // Opens on a player's own row if it has something to fill, else on the first empty box.
  start() {
    const { blanks, boxes } = this;
    const due =
      "rounds" in this.way.dataset
        ? blanks.filter((box) => this.sameRound(box, blanks[0]))
        : blanks;
    const choices = blanks.length ? due : boxes;
    this.select(choices.find((box) => this.belongsTo(this.me, box)) ?? choices[0]);
  }

  sameRound(box, other) {
    return hints(box).field === hints(other).field;
  }

  select(box) {
    if (this.current !== box) this.onMove();
    if (this.reopened && (!box || seatOf(box) !== this.reopened)) {
      this.reopened = null;
      this.arrange();
    }
    if (this.current?.readOnly) this.announce(null);
    this.current?.classList.remove("is-current");
    this.current?.removeAttribute("readonly");
    this.current = box ?? null;
    this.form.classList.toggle("has-keypad", Boolean(box));
    this.draw();
    if (!box) return this.keypad.root.replaceChildren();
    box.classList.add("is-current");
    const extras = this.field(`sat-${seatOf(box)}`) ? [this.sitOut] : [];
    this.keypad.attach(box, { ...hints(box), replace: true, extras });
    this.relabel();
    box.focus({ preventScroll: true });
    this.showCurrent();
    // So that a real keyboard replaces too. On a touch screen a selection brings up handles.
    if (matchMedia("(pointer: fine)").matches) box.select();
  }

  showCurrent() {
    this.current?.parentElement.scrollIntoView({ block: "nearest" });
  }

  // A word that stays until the next edit.
  announce(notice) {
    this.notice = notice;
    this.preview.say(notice ?? "", "is-news");
  }

  // Another phone has changed the current box. The next key may be meant for it or for another
  // row, so it does nothing until one is chosen.
  hold(notice) {
    this.current.readOnly = true;
    this.announce(notice);
  }

  get waiting() {
    return this.blanks.filter((box) => box !== this.current);
  }

  relabel() {
    const last = !this.waiting.length;
    const save = this.field("confirmed").value ? "Save anyway" : "Save";
    const isMine = this.current && this.belongsTo(this.me, this.current);
    const sends = isMine && !this.waiting.some((box) => seatOf(box) === seatOf(this.current));
    this.keypad.label(last ? save : sends ? "Send" : "Next", last);
  }

  // `picked` is a key that fills a whole box. It moves on, but never saves by itself.
  advance({ picked = false } = {}) {
    const { boxes, current, waiting } = this;
    if (!waiting.length) return picked ? this.onMove() : this.save();
    // Cards cannot be counted without such a box, so it comes straight after them.
    const urgent = waiting.find((box) => hints(box).withCards);
    if (urgent) return this.select(urgent);
    const later = waiting.filter((box) => boxes.indexOf(box) > boxes.indexOf(current));
    if (!("rounds" in this.way.dataset)) return this.select(later[0] ?? waiting[0]);
    const inRound = (box) => this.sameRound(box, waiting[0]);
    this.select(later.find(inRound) ?? waiting[0]);
    if (!inRound(current) && current.value) this.onRound();
  }

  save() {
    const [blank] = this.blanks;
    ignoreSecondTap();
    if (blank) this.refuse({ error: `${blank.ariaLabel} is still empty.`, box: blank.name });
    else this.onSave();
  }

  refuse({ error, box, doubt }) {
    const input = box && this.field(box);
    this.field("confirmed").value = doubt ? "y" : "";
    // A stepper is never current, so a box beside it brings its page up.
    const beside =
      input?.closest(".box--steps") && this.boxes.find((each) => seatOf(each) === seatOf(input));
    if (beside || this.boxes.includes(input)) this.select(beside || input);
    if (input) input.ariaInvalid = "true";
    this.relabel();
    this.notice = error;
    this.preview.say(doubt ? `${error} Is that right?` : error, doubt ? "is-news" : "is-error");
  }
}
