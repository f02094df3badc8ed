// The rounds editor works as a plain form. This keeps each round's heading in step with its choices.
const editor = document.querySelector(".rounds-editor");
const ORDER = ["deal", "meld", "wild", "buys", "whole_hand", "place"];

function chosen(input) {
  if (input.type === "checkbox") return input.checked ? input.parentElement.textContent.trim() : "";
  return input.value ? input.selectedOptions[0].text : "";
}

function describe(round) {
  const inputs = ORDER.flatMap((part) => [...round.querySelectorAll(`[name$="-${part}"]`)]);
  const words = inputs.map(chosen).filter(Boolean).join(" · ");
  round.querySelector("summary span").textContent = words || "Add a round";
  round.classList.toggle("is-spare", !words);
}

editor.addEventListener("change", (event) => describe(event.target.closest("details")));
// A browser may bring back the choices of an earlier visit.
window.addEventListener("pageshow", () => editor.querySelectorAll("details").forEach(describe));
