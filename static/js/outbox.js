// Saved hands wait here until the server confirms their key, and go in order, once each.
import { button, copy, element } from "./dom.js";
import { post } from "./server.js";
import { recall, remember } from "./storage.js";

// crypto.randomUUID is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  confirmed = 0;

  // The pad, where there is one, sets `onFix`, `onTakeBack` and `onEmptied`.
  constructor(root, live) {
    Object.assign(this, { root, live });
    this.store = `${live.state.store}-outbox`;
  }

  // Always read afresh: another tab may have the same game open.
  get hands() {
    return recall(this.store, []);
  }

  set hands(hands) {
    remember(this.store, hands.length ? hands : null);
  }

  // The page may not yet show a hand that the server has confirmed.
  get nextNumber() {
    const last = this.hands.at(-1);
    return last ? last.number + 1 : Math.max(this.live.state.number, this.confirmed + 1);
  }

  // Takes the first hand out, and numbers the rest from `next`.
  settle(key, next) {
    this.drop(key);
    this.hands = this.hands.map((later, at) => ({ ...later, number: next + at }));
    if (!this.hands.length) this.onEmptied?.(next);
  }

  change(key, changes) {
    this.hands = this.hands.map((hand) => (hand.key === key ? { ...hand, ...changes } : hand));
  }

  drop(key) {
    this.hands = this.hands.filter((hand) => hand.key !== key);
  }

  // With a `key`, it takes the place in the queue of the refused hand that it fixes.
  add(values, summary, number, key) {
    if (this.hands.some((hand) => hand.key === key)) {
      this.change(key, { values, summary, refusal: null });
      return key;
    }
    const hand = {
      key: newKey(),
      number: this.hands.length ? this.nextNumber : number,
      values,
      summary,
    };
    this.hands = [...this.hands, hand];
    return hand.key;
  }

  // Stops at the first hand that is not confirmed.
  send() {
    this.sending ??= this.sendInTurn().finally(() => {
      this.sending = null;
      this.draw();
    });
    return this.sending;
  }

  async sendInTurn() {
    let hand;
    while ((hand = this.hands[0]) && !hand.refusal) {
      const { key, number, values, since = "" } = hand;
      const { id, csrf } = this.live.state;
      const answer = await post(`/games/${id}/hands`, { ...values, key, number, since }, csrf);
      if (answer.key === key) {
        this.confirmed = answer.number;
        // The hands behind it now skip other phones' hands, and may be among those.
        if (values.choice === "both") this.hands = this.hands.map((h) => ({ since: number, ...h }));
        this.settle(key, answer.number + 1);
      } else if ([409, 413, 422].includes(answer.status)) {
        this.change(key, { refusal: answer });
      } else if (answer.status >= 500) {
        this.trouble = answer.error;
        return;
      }
      // This also renews a form token that has gone stale.
      if (answer.status) await this.live.refresh().catch(() => {});
      if (answer.key !== key) return;
      this.trouble = "";
    }
  }

  retry(hand, extra) {
    this.change(hand.key, { values: { ...hand.values, ...extra }, refusal: null });
    this.send();
  }

  draw() {
    const { hands } = this;
    const drawn = JSON.stringify([hands, this.trouble]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.root.hidden = !hands.length;
    const lines = hands.map((hand) => `Hand ${hand.number}: ${hand.summary}`);
    const copier = button("button", "Copy as text", async () => {
      await copy(lines.join("\n"));
      copier.textContent = "Copied";
    });
    const waiting = this.trouble || "Kept here until the server is back.";
    const last = hands.at(-1);
    const undo = button("button", "Take back", () => this.onTakeBack(last));
    const actions = this.onTakeBack && !hands[0]?.refusal ? [undo, copier] : [copier];
    this.root.replaceChildren(
      element("h2", {}, "Not yet sent"),
      ...lines.map((line) => element("p", {}, line)),
      hands[0]?.refusal
        ? this.question(hands[0])
        : element(
            "p",
            { className: "hint" },
            `${waiting} Sums are provisional, and not in the totals.`,
          ),
      element("div", { className: "button-row" }, ...actions),
    );
    if (hands[0]?.refusal) this.root.scrollIntoView({ block: "nearest" });
  }

  question(hand) {
    const { choose, error, doubt, status } = hand.refusal;
    const form = element("form");
    if (choose) {
      form.innerHTML = choose;
      form.onsubmit = (event) => {
        event.preventDefault();
        const { revision } = form.elements;
        this.retry(hand, {
          choice: event.submitter.value,
          revision: revision.value,
          confirmed: "y",
        });
      };
      return form;
    }
    const choices = [
      button("button", "Discard it", () => {
        this.settle(hand.key, hand.number);
        this.send();
      }),
    ];
    if (doubt)
      choices.push(button("button", "Save anyway", () => this.retry(hand, { confirmed: "y" })));
    if (status === 409)
      choices.push(button("button", "Try again", () => this.retry(hand, { choice: "" })));
    else if (this.onFix)
      choices.push(button("button button--main", "Fix it", () => this.onFix(hand)));
    form.append(
      element("p", { className: "error" }, `Hand ${hand.number} was not saved. ${error}`),
      element("div", { className: "button-row" }, ...choices),
    );
    return form;
  }
}
