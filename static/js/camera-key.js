// The key that takes a photo of a box's cards. All the rest is loaded when it is tapped.
import { element } from "./dom.js";

const picker = document.getElementById("camera");
const loadReview = () => import("./camera/review.js");

// The key, in a list. It is empty where the server, the link or the box has no use for one.
export function cameraKeys(keypad) {
  const takesCards = /ranks|cards|melds/.test(keypad.keypads) && !keypad.pack.tiles;
  if (!picker || !takesCards) return [];
  const key = picker.nextElementSibling.content.firstElementChild.cloneNode(true);
  key.onclick = () => {
    picker.box = keypad.input;
    if (picker.box.review?.reopen()) return;
    picker.click();
    loadReview().catch(() => {});
  };
  picker.onchange = () =>
    loadReview().then(
      ({ review }) => review(picker, keypad),
      () => keypad.root.prepend(element("p", { className: "error" }, picker.dataset.unloaded)),
    );
  return [key];
}
