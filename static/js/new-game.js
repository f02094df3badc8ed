// Picking players from the roster. They are seated in the order in which they are tapped.
import { setText } from "./dom.js";
import "./double-tap.js";
import "./time-zone.js";

const form = document.querySelector(".new-game");
const seats = [...form.querySelectorAll(".seats input")];
const roster = [...form.querySelectorAll("[data-add]")];

const names = () => seats.map((seat) => seat.value.trim()).filter(Boolean);

function offerTheRest() {
  const seated = names().map((name) => name.toLowerCase());
  for (const chip of roster) chip.hidden = seated.includes(chip.dataset.add.toLowerCase());
}

// The server gives each game's number of teams as a digit for each number of players.
function sayWhoPartners() {
  const questions = form.querySelector("[name=game]:checked + .game + .questions");
  const line = questions?.querySelector(".partners");
  if (!line) return;
  line.dataset.inGeneral ??= line.textContent;
  const { teams } = (questions.querySelector("[data-teams]:checked") ?? questions).dataset;
  const seated = names();
  const count = Number(teams[seated.length] ?? 0);
  if (!count) return setText(line, teams && seated.length < 4 ? line.dataset.inGeneral : "");
  if (seated.length % count)
    return setText(line, `${seated.length} cannot make ${count} even teams.`);
  const team = (_, side) => seated.filter((_, seat) => seat % count === side).join(" & ");
  setText(line, Array.from({ length: count }, team).join(" against "));
}

// A name that does not fit takes the whole line, or two that begin alike would look the same.
function fitNames() {
  for (const input of seats) input.parentElement.classList.remove("is-wide");
  const cut = seats.filter((input) => input.scrollWidth > input.clientWidth);
  for (const input of cut) input.parentElement.classList.add("is-wide");
}

function showTable() {
  fitNames();
  offerTheRest();
  sayWhoPartners();
}

function seat(order) {
  seats.forEach((input, at) => (input.value = order[at] ?? ""));
  showTable();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add], [data-remove]");
  if (!button) return;
  if (button.dataset.add) return seat([...names(), button.dataset.add]);
  button.closest("li").querySelector("input").value = "";
  seat(names());
});

// Enter goes on to the next name. On an empty one it deals.
form.addEventListener("keydown", (event) => {
  const next = seats.includes(event.target) && seats[seats.indexOf(event.target) + 1];
  if (event.key === "Enter" && next && event.target.value.trim()) {
    event.preventDefault();
    next.focus();
  }
});

// What the chosen game asks may lie under the Deal bar.
form.addEventListener("change", ({ target }) => {
  if (target.name === "game")
    target.labels[0].nextElementSibling.scrollIntoView({ block: "nearest" });
  if (target.id === "more-games" && target.checked)
    form.querySelector(".more-games").scrollIntoView({ block: "start" });
});

form.addEventListener("input", showTable);
showTable();
