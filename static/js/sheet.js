// The score sheet: live, with its pad and the hands that wait to be sent.
import { stayAwake } from "./awake.js";
import { Live } from "./live.js";
import { pointToUnsentHands, tell } from "./notices.js";
import { OpenHand } from "./open-hand.js";
import { Outbox } from "./outbox.js";

const form = document.querySelector(".pad");
const menu = document.querySelector(".menu");

const live = new Live({
  onChange(page) {
    for (const old of document.querySelectorAll("[data-flashed]")) old.remove();
    hand?.sync(page);
  },
  onTick: () => outbox.send().then(() => hand?.share()),
  mayLeave: () => !outbox.hands.length,
});
const outbox = new Outbox(document.querySelector(".outbox"), live);
const hand = form && new OpenHand(form, live, outbox);
outbox.draw();
pointToUnsentHands(live.state.id);

document.getElementById("dock").addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opener]");
  if (!opener) return;
  event.preventDefault();
  hand.choose(opener.dataset.opener);
});

// Leaving the page with no connection would lose the sheet until the connection is back.
function stayIfCutOff(event) {
  const way = event.type === "submit" ? event.target : event.target.closest("a[href]");
  const isKept = way?.matches("[data-keep-offline]") && navigator.serviceWorker?.controller;
  if (!way || event.defaultPrevented || isKept || !live.isCutOff) return;
  event.preventDefault();
  menu.open = false;
  tell("That needs the connection. You can go on entering hands.");
}
addEventListener("click", stayIfCutOff);
addEventListener("submit", stayIfCutOff);
addEventListener("online", () => tell(""));
addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));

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
