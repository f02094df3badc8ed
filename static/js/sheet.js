// The score sheet: live, with its pad and the hands that wait to be sent.
import { stayAwake } from "./awake.js";
import { Live } from "./live.js";
import { OpenHand } from "./open-hand.js";
import { Outbox } from "./outbox.js";

const form = document.querySelector(".pad");

const live = new Live({
  onChange: (page) => hand?.sync(page),
  onTick: () => outbox.send().then(() => hand?.share()),
  mayLeave: () => !outbox.hands.length,
});
const outbox = new Outbox(document.querySelector(".outbox"), live);
const hand = form && new OpenHand(form, live, outbox);
outbox.draw();

document.getElementById("dock").addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opener]");
  if (!opener) return;
  event.preventDefault();
  hand.choose(opener.dataset.opener);
});

// The second tap of a double tap on Save must not land on whatever took the pad's place.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 0 && Date.now() < hand?.quietUntil) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

if (!document.body.matches(".is-over")) stayAwake();

if (document.querySelector("link[rel=manifest]") && navigator.serviceWorker) {
  const { serviceWorker } = navigator;
  // The worker keeps what passes through it, and this page's own load may not have.
  const keep = () =>
    [location.href, document.querySelector("[data-keep-offline]").href].map((a) => fetch(a));
  serviceWorker.register("/service-worker.js");
  if (serviceWorker.controller) keep();
  serviceWorker.addEventListener("controllerchange", keep);
}
