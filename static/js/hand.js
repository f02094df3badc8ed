// The pad on a page of its own, which posts as a plain form.
import { Pad } from "./pad.js";

const form = document.querySelector(".pad");
if (form) {
  const pad = new Pad(form, { onSave: () => form.submit() });
  pad.refresh();
  const faulty = form.querySelector("[data-pad][aria-invalid]:enabled");
  if (faulty) pad.select(faulty);
  else pad.start(new URLSearchParams(location.search).get("seat") ?? undefined);
}
