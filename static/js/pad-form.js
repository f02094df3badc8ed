// The pad's inputs: which are asked for, which are still empty, and what they hold.
import { setText } from "./dom.js";
import { signed, sumOf } from "./entry.js";

const NOT_SHARED = ["csrf_token", "key", "number", "revision", "confirmed"];

export const hints = (box) => JSON.parse(box.dataset.pad);
export const seatOf = (box) => box.closest(".pad-row").dataset.seat;

export class PadForm {
  constructor(form) {
    this.form = form;
    this.pack = JSON.parse(form.dataset.pack);
    this.inputs = [...form.elements].filter((each) => each.name && !NOT_SHARED.includes(each.name));
  }

  field(name) {
    return this.form.elements.namedItem(name);
  }

  get opener() {
    return this.field("opener")?.value;
  }

  get way() {
    return this.form.querySelector(".way-choice:checked + .way");
  }

  satOut(seat) {
    return Boolean(this.field(`sat-${seat}`)?.checked);
  }

  applies(who, box) {
    return !who || who === "all" || who === (seatOf(box) === this.opener ? "opener" : "others");
  }

  // Hides and disables whatever this hand does not ask for. What it held is kept.
  arrange() {
    const { way } = this;
    const nobody = this.opener === "nobody";
    const silent = nobody && !("ifNobody" in way.dataset);
    const show = (part, wanted) => {
      part.toggleAttribute("hidden", !wanted);
      part.querySelector("input, select").toggleAttribute("disabled", !wanted);
    };
    for (const box of way.querySelectorAll("[data-pad]")) {
      const asked = !silent && !this.satOut(seatOf(box)) && this.applies(hints(box).asks, box);
      show(box.parentElement, asked);
      box.parentElement.classList.toggle("is-optional", !this.applies(hints(box).needs, box));
      box.classList.toggle("is-long", box.value.length > 9);
      const sum = sumOf(box.value, this.pack);
      setText(box.nextElementSibling, sum === null ? "" : `= ${signed(sum)}`);
    }
    for (const part of way.querySelectorAll("[data-when]")) {
      show(part, nobody === (part.dataset.when === "nobody"));
    }
    for (const row of way.querySelectorAll("[data-seat]")) {
      const { seat } = row.dataset;
      const out = seat === this.opener && row.querySelector(".box") ? "out" : "";
      setText(row.querySelector(".pad-aside"), this.satOut(seat) ? "sat out · tap to undo" : out);
    }
  }

  // In the order in which they are filled.
  get boxes() {
    const boxes = [...this.way.querySelectorAll("[data-pad]:enabled")];
    if (!("rounds" in this.way.dataset)) return boxes;
    const fields = boxes.map((box) => hints(box).field);
    const round = (box) => fields.indexOf(hints(box).field);
    return boxes.sort((a, b) => round(a) - round(b));
  }

  get blanks() {
    return this.boxes.filter((box) => !box.value.trim() && this.applies(hints(box).needs, box));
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

  // The hand in words, with this phone's own sums.
  summary() {
    const said = this.field("opener") ? [this.field("opener").selectedOptions[0].text] : [];
    for (const flag of this.way.querySelectorAll(".chip :checked:enabled")) {
      said.push(flag.parentElement.textContent);
    }
    for (const box of this.boxes.filter((each) => each.value)) {
      const sum = box.nextElementSibling.textContent;
      const alone = box.closest(".boxes-1") && seatOf(box);
      const whose = alone ? box.closest(".pad-row").firstElementChild.textContent : box.ariaLabel;
      said.push(`${whose} ${box.value.replace(/,$/, "")} ${sum}`.trim());
    }
    for (const sat of this.form.querySelectorAll(".sitting-out :checked")) said.push(sat.ariaLabel);
    return said.join(" · ");
  }
}
