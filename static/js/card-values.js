// An empty box shows what its card counts, and that follows from the choice of how cards count.
const counting = document.querySelector("select[name=card_values]");

function showUsualValues() {
  for (const box of document.querySelectorAll("[data-usual]"))
    box.placeholder = box.dataset.usual.split(" ")[counting.selectedIndex];
}

if (counting) {
  counting.addEventListener("change", showUsualValues);
  showUsualValues();
}
