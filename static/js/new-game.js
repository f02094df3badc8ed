// Picking players from the roster, and putting them in seat order.
const form = document.querySelector(".new-game");
const seats = [...form.querySelectorAll(".seats input")];
const roster = [...form.querySelectorAll("[data-add]")];

const names = () => seats.map((seat) => seat.value.trim()).filter(Boolean);

function offerTheRest() {
  const seated = names().map((name) => name.toLowerCase());
  for (const chip of roster) chip.hidden = seated.includes(chip.dataset.add.toLowerCase());
}

function seat(order) {
  seats.forEach((input, at) => (input.value = order[at] ?? ""));
  offerTheRest();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add], [data-move], [data-remove]");
  if (!button) return;
  if (button.dataset.add) return seat([...names(), button.dataset.add]);
  const order = seats.map((input) => input.value.trim());
  const at = seats.indexOf(button.closest("li").querySelector("input"));
  const [name] = order.splice(at, 1);
  if ("move" in button.dataset) order.splice(at - 1, 0, name);
  seat(order.filter(Boolean));
});

// Enter goes on to the next name. On an empty one it deals.
form.addEventListener("keydown", (event) => {
  const next = seats.includes(event.target) && seats[seats.indexOf(event.target) + 1];
  if (event.key === "Enter" && next && event.target.value.trim()) {
    event.preventDefault();
    next.focus();
  }
});

form.addEventListener("input", offerTheRest);
form.elements.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
offerTheRest();
