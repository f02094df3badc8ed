// Keeps the part with a data-pulse up to date. The server answers 204 while that pulse stands.
import { setText, stayAwake } from "./dom.js";
import { get } from "./server.js";

const POLL_MS = 2000;
const notice = document.getElementById("unreachable");

async function catchUp() {
  const shown = document.querySelector("[data-pulse]");
  const response = await get(location.href, { "X-Pulse": shown.dataset.pulse });
  // The page that refuses says why.
  if (response.status === 401 || response.status === 403) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 204) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement.id;
  shown.replaceWith(page.querySelector("[data-pulse]"));
  document.getElementById(focused)?.focus({ preventScroll: true });
}

async function poll() {
  try {
    if (!document.hidden) await catchUp();
    notice.hidden = true;
  } catch {
    setText(notice, "No connection. This page may be behind.");
    notice.hidden = false;
  }
  setTimeout(poll, POLL_MS);
}

poll();
if (document.querySelector(".board")) stayAwake();
