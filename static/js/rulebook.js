// Shows answers as a question is typed, and prints the rule card.
import { get } from "./server.js";

const PAUSE_MS = 250;

function answerAsTyped(form) {
  const answers = document.getElementById("answers");
  const beforeAsking = document.getElementById("before-asking");
  const spoken = form.querySelector("[role=status]");
  const query = () => new URLSearchParams(new FormData(form)).toString();
  let pause;

  function show(html) {
    answers.innerHTML = html; // Our own page, in which the server has escaped people's words.
    answers.hidden = !html;
    beforeAsking.hidden = Boolean(html);
    spoken.textContent = answers.querySelector("[data-gist]")?.textContent ?? "";
  }

  async function ask() {
    const asked = query();
    const html = form.elements.q.value.trim() ? await fetchAnswers(form, asked) : "";
    if (asked !== query()) return; // The question has moved on.
    show(html);
    // So that Back from a topic returns to these answers.
    history.replaceState(null, "", `${form.action}?${asked}`);
  }

  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(ask, PAUSE_MS);
  });
}

// Empty on a failure: an old answer must not stand under a new question, and Ask still works.
async function fetchAnswers(form, query) {
  try {
    const response = await get(`${form.dataset.answers}?${query}`);
    return response.ok ? await response.text() : "";
  } catch {
    return "";
  }
}

document.querySelectorAll(".book-ask").forEach(answerAsTyped);
document.getElementById("print")?.addEventListener("click", () => window.print());
