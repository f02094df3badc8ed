// What the sheet has to tell about hands that are not on it.
import { element, setText } from "./dom.js";
import { stored } from "./storage.js";

const aside = document.getElementById("aside");

export function tell(text) {
  setText(aside, text);
  aside.hidden = !text;
}

// Hands are sent only from their own game's sheet, so none may be left behind unnoticed.
export function pointToUnsentHands(gameId) {
  const games = stored().map((name) => name.match(/^game-(\d+)-.*-outbox$/)?.[1]);
  const other = games.find((id) => id && id !== String(gameId));
  if (!other) return;
  const link = element("a", { href: `/games/${other}` }, "Open it");
  aside.before(element("p", { className: "notice" }, "Another game has unsent hands. ", link));
}
