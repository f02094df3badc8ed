// Copies a night's recap in one tap.
import { button, copy } from "./dom.js";

const LABEL = "Copy the recap";
const THANKS_MS = 3000;

const box = document.querySelector(".recap-text");
if (box) {
  const copier = button("button button--main", LABEL, async () => {
    try {
      await copy(box.querySelector("textarea").value);
      copier.textContent = "Copied. Paste it in your chat";
    } catch {
      box.open = true;
      copier.textContent = "Copy it from the box below";
    }
    copier.focus();
    setTimeout(() => (copier.textContent = LABEL), THANKS_MS);
  });
  copier.ariaLive = "polite";
  box.before(copier);
}
