// The referee's page: walks the boxes with the keypad, and shows the verdict across the table.
import { RefereeKeypad } from "./referee-keypad.js";
import { LiveVerdict } from "./referee-verdict.js";

const TYPING_PAUSE_MS = 200;

const form = document.querySelector(".plea");
const boxes = [...form.querySelectorAll("[data-keypad]")];
const lines = form.querySelector(".plea-lines");
const turn = document.querySelector("[data-turn]");
const verdict = new LiveVerdict(form, document.querySelector(".bench-face"));
const keypad = new RefereeKeypad(
  form.querySelector(".keypad"),
  JSON.parse(form.dataset.pack),
  advance,
);
let current = null;

// With no box the keypad goes away, and the verdict takes its room.
function select(box) {
  current?.parentElement.classList.remove("is-current");
  current = box;
  document.body.classList.toggle("is-showing", !box);
  if (!box) {
    // Someone who is using a keyboard must not be dropped along with the keys.
    if (keypad.root.contains(document.activeElement)) verdict.face.focus();
    else if (boxes.includes(document.activeElement)) document.activeElement.blur();
    return keypad.root.replaceChildren();
  }
  turn.ariaPressed = "false";
  box.parentElement.classList.add("is-current");
  keypad.fill(box);
  keypad.label(box === boxes.at(-1) ? "Show" : "Next", box === boxes.at(-1));
  box.focus({ preventScroll: true });
  centreCurrentLine();
}

function centreCurrentLine() {
  if (!current) return;
  const line = current.parentElement;
  const pinned = lines.querySelector(".plea-choice")?.offsetHeight ?? 0;
  lines.scrollTop = line.offsetTop - (pinned + lines.clientHeight - line.offsetHeight) / 2;
}

// `picked` is a key that fills a whole box. It moves on, but never puts the keypad away.
function advance({ picked = false } = {}) {
  const next = boxes[boxes.indexOf(current) + 1];
  if (next) select(next);
  else if (!picked) show();
}

async function show() {
  const shown = await verdict.refresh({ done: true });
  if (shown?.matches(".is-yes, .is-no")) return select(null);
  const box = boxes.find(({ name }) => name === shown?.dataset.atFault);
  if (box) {
    box.ariaInvalid = "true";
    box.setAttribute("aria-describedby", "verdict-reason");
  }
  if (shown)
    select(box ?? boxes.find((each) => !each.value && "needed" in each.dataset) ?? current);
}

function edited(event) {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const box of boxes) {
    box.removeAttribute("aria-invalid");
    box.removeAttribute("aria-describedby");
  }
  const typed = event instanceof InputEvent;
  verdict.refresh({ done: !current, wait: typed ? TYPING_PAUSE_MS : 0 });
}

form.addEventListener("input", edited);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (current) advance();
  else show();
});
form.addEventListener("keydown", (event) => {
  // Between melds, Enter starts the next one.
  if (event.key !== "Enter" || event.target !== current || keypad.keypads.includes("melds")) return;
  event.preventDefault();
  advance();
});
form.addEventListener("focusin", ({ target }) => {
  if (boxes.includes(target) && target !== current) select(target);
});
form.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-clear]")?.dataset.clear;
  if (!name) return;
  select(form.elements[name]);
  keypad.write("");
});
turn.addEventListener("click", () => {
  turn.ariaPressed = turn.ariaPressed !== "true";
  select(null);
});

new ResizeObserver(centreCurrentLine).observe(lines);
form.classList.add("is-live");
for (const box of boxes) box.inputMode = "none";
const decided = verdict.face.querySelector(".is-yes, .is-no");
const first = boxes.find((box) => box.ariaInvalid) ?? boxes.find((box) => !box.value) ?? boxes[0];
select(decided ? null : first);
