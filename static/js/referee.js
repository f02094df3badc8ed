// The referee's page: one box at a time, and the verdict shown across the table.
// The server says which box comes next, since only it knows what the answer needs.
import { RefereeKeypad } from "./referee-keypad.js";
import { LiveVerdict } from "./referee-verdict.js";

const TYPING_PAUSE_MS = 200;

const form = document.querySelector(".plea");
const list = form.querySelector(".plea-lines");
const lines = [...form.querySelectorAll(".plea-line")];
const keys = form.querySelector(".keypad");
const turn = document.querySelector("[data-turn]");
const ownView = document.querySelector(".own-view");
const verdict = new LiveVerdict(form, document.querySelector(".bench-face"));
const keypad = new RefereeKeypad(keys, JSON.parse(form.dataset.pack), advance);
let current = null;

const boxIn = (line) => line?.querySelector("[data-keypad]");
const isFilled = (line) => Boolean(form.elements[line.dataset.name].value.trim());
const hasHand = () => lines.some((line) => "private" in line.dataset && isFilled(line));
const isDecided = () => Boolean(verdict.face.querySelector(".is-decided"));
const lineAskedBy = (shown) => lines.find((line) => line.dataset.name === shown.dataset.asking);

// With no box to fill the keypad goes away, and the verdict takes its room.
function select(line) {
  current = line ?? null;
  for (const each of lines) {
    each.classList.toggle("is-current", each === current);
    each.hidden = each !== current && !isFilled(each);
  }
  document.body.classList.toggle("is-showing", !current && (form.hidden || !hasHand()));
  if (current) turn.ariaPressed = "false";
  const box = boxIn(current);
  if (!box) {
    if (document.activeElement.matches("[data-keypad]")) document.activeElement.blur();
    return keys.replaceChildren();
  }
  keypad.fill(box);
  labelNext();
  box.focus({ preventScroll: true });
  centreCurrentLine();
}

function labelNext() {
  const isLast = lines.length === 1 || (isDecided() && isFilled(current));
  keypad.label(isLast ? "Show" : "Next", isLast);
}

function centreCurrentLine() {
  if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}

function hideHand() {
  [form.hidden, ownView.hidden] = [true, false];
  verdict.face.replaceChildren();
}

function faceTheAsker() {
  [form.hidden, ownView.hidden] = [false, true];
  turn.ariaPressed = "false";
}

// `picked` is a key that fills a whole box. It moves on, but never puts the keypad away.
function advance({ picked = false } = {}) {
  return step({ picked, show: !picked && keypad.next.matches(".is-save") });
}

// Says that this box is done, and goes to the next one that is needed, or else to the verdict.
async function step({ picked = false, show = false } = {}) {
  const byKeyboard = document.activeElement.matches("button:focus-visible, a:focus-visible");
  // The phone may be on its way across the table before the answer comes.
  if (show && hasHand()) hideHand();
  keys.disabled = true; // A quick tap must not land in the box that is being left.
  const shown = await verdict.refresh({ done: true, show: form.hidden });
  keys.disabled = false;
  if (!shown) return;
  if (form.hidden && !("hidesHand" in shown.dataset)) faceTheAsker();
  const next = lineAskedBy(shown);
  if (shown.matches(".is-refused")) {
    boxIn(next)?.setAttribute("aria-invalid", "true");
    boxIn(next)?.setAttribute("aria-describedby", "verdict-reason");
  }
  select(next ?? (picked ? current : null));
  // Someone who is using a keyboard must not be dropped along with the keys.
  if (byKeyboard && !current && document.activeElement !== turn) verdict.face.focus();
}

async function edited(event) {
  if (event.target.name === "round") return form.submit(); // Its keys and questions may differ.
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const box of form.querySelectorAll("[data-keypad]")) {
    box.removeAttribute("aria-invalid");
    box.removeAttribute("aria-describedby");
  }
  if (event.target.type === "radio") return step();
  const wait = event instanceof InputEvent ? TYPING_PAUSE_MS : 0;
  if ((await verdict.refresh({ wait })) && current) labelNext();
}

form.addEventListener("input", edited);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  step({ show: event.submitter?.name === "show" });
});
form.addEventListener("keydown", (event) => {
  // Between melds, Enter starts the next one.
  if (event.key !== "Enter" || event.target !== boxIn(current)) return;
  if (keypad.keypads.includes("melds")) return;
  event.preventDefault();
  advance();
});
form.addEventListener("focusin", ({ target }) => {
  const line = target.closest(".plea-line");
  if (target === boxIn(line) && line !== current) select(line);
});
form.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-clear]")) return;
  select(target.closest(".plea-line"));
  keypad.write("");
});
turn.addEventListener("click", () => {
  turn.ariaPressed = turn.ariaPressed !== "true";
  step({ show: true });
});
ownView.addEventListener("click", (event) => {
  event.preventDefault();
  faceTheAsker();
  step();
});

new ResizeObserver(centreCurrentLine).observe(list);
form.classList.add("is-live");
for (const box of form.querySelectorAll("[data-keypad]")) box.inputMode = "none";
select(lineAskedBy(verdict.face.firstElementChild));
