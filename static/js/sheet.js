// The score sheet: live, with its pad and the hands that wait to be sent.
import { stayAwake } from "./dom.js";
import { Draft } from "./draft.js";
import { Live } from "./live.js";
import { OpenHand } from "./open-hand.js";
import { drawOutbox } from "./outbox-view.js";
import { Outbox } from "./outbox.js";
import { Pencil } from "./pencil.js";
import { Receipts } from "./receipts.js";
import { BASE, isPocket } from "./server.js";

const form = document.querySelector(".pad");

const live = new Live({
  onChange() {
    for (const old of document.querySelectorAll("[data-flashed]")) old.remove();
    outbox.confirmed = 0;
    sync();
  },
  async onTick() {
    await receipts.check();
    await outbox.send();
    hand?.share();
  },
  onGone(isLost) {
    if (isLost) receipts.putBack(({ mark }) => mark === live.state.mark);
    draft.handOver();
    return outbox.send();
  },
  mayLeave: () => !outbox.entries.length && !outbox.sending,
});
const receipts = new Receipts(live);
const outbox = new Outbox(live, {
  onSaved(entry, answer) {
    receipts.add(entry, answer);
    draft.follow(entry, answer);
  },
  onChange: draw,
});
const pencil = new Pencil(outbox);
const draft = new Draft(live, outbox);
const hand = form && new OpenHand(form, live, outbox, draft);

function draw() {
  pencil.draw();
  drawOutbox(outbox, hand, pencil.rowKeys);
  hand?.buildOn(pencil);
}

function sync() {
  const wasOvertaken = draft.catchUp();
  draw();
  hand?.sync(wasOvertaken);
}

sync();
hand?.reopen();
addEventListener("storage", draw); // Another tab shares what waits.

document.getElementById("dock").addEventListener("click", (event) => {
  const key = event.target.closest("[data-opener], [data-rejoins]");
  if (!key) return;
  event.preventDefault();
  if (key.dataset.rejoins) hand.rejoin(key.dataset.rejoins);
  else hand.choose(key.dataset.opener);
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu").open = false;
});
if (!document.body.matches(".is-over")) stayAwake();

if (!isPocket && document.querySelector("link[rel=manifest]") && navigator.serviceWorker) {
  const { serviceWorker } = navigator;
  // The worker keeps what passes through it, and this page's own load may not have.
  const keep = () =>
    [location.href, document.querySelector("[data-keep-offline]").href].map((a) => fetch(a));
  serviceWorker.register(`${BASE}/service-worker.js`);
  if (serviceWorker.controller) keep();
  serviceWorker.addEventListener("controllerchange", keep);
}
