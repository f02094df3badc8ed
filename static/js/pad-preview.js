// New totals and "this ends the game", from a dry run on the server. It never holds up a tap.
// Until that answers, the totals are the phone's own, in a game that has a formula.
import { setText } from "./dom.js";
import { signed } from "./entry.js";
import { seatOf } from "./pad-form.js";
import { gainsOn } from "./pad-points.js";
import { post } from "./server.js";

const PAUSE_MS = 120;

export class Preview {
  asked = 0;
  isWhole = true;

  constructor(pad) {
    this.pad = pad;
    this.form = pad.form;
    this.status = this.form.querySelector(".pad-status");
    this.totals = [...this.form.querySelectorAll(".pad-total")];
    this.was = Object.fromEntries(this.totals.map(({ dataset }) => [dataset.side, +dataset.was]));
  }

  // The totals before this hand. They are ahead of the server's while hands wait, and not whole
  // if one of those is left out.
  buildOn(was, isAhead, isWhole) {
    Object.assign(this, { was, isAhead, isWhole });
    if (!this.form.hidden) this.request();
  }

  // A total from before the last tap would be wrong, so it waits as dots for the new one.
  request() {
    const question = JSON.stringify([this.pad.values(), this.was, this.isAhead, this.isWhole]);
    if (question === this.question) return;
    this.cancel();
    this.question = question;
    const changed = this.totals.filter((total) => total.matches(".is-changed") && !this.isAhead);
    const dots = Object.fromEntries(changed.map(({ dataset }) => [dataset.side, "…"]));
    this.showTotals({ ...dots, ...this.ownTotals });
    this.timer = setTimeout(() => this.ask(), PAUSE_MS);
  }

  get ownTotals() {
    const gains = this.isWhole ? Object.entries(gainsOn(this.pad)) : [];
    const known = gains.filter(([, gain]) => !Number.isNaN(gain));
    return Object.fromEntries(known.map(([side, gain]) => [side, signed(this.was[side] + gain)]));
  }

  cancel() {
    clearTimeout(this.timer);
    this.asked += 1;
    this.question = null;
  }

  async ask() {
    const { asked, form, pad } = this;
    const answer = await post(form.dataset.preview, pad.values(), pad.field("csrf_token").value);
    if (asked !== this.asked) return;
    const isTheServers = answer.status === 200 && (answer.error || !this.isAhead);
    this.showTotals(isTheServers ? (answer.totals ?? {}) : this.ownTotals);
    form.querySelector(".pad-drawing").innerHTML = answer.drawing ?? "";
    pad.draw();
    if (pad.notice) return; // It matters more than anything said here.
    if (answer.status === 0) {
      this.question = null;
      return this.say("These sums are provisional.");
    }
    // What is still being tapped in is not wrong yet, so that is said quietly.
    const seat = pad.current && seatOf(pad.current);
    const isOnPage = pad.way.matches(".one-at-a-time") && answer.box?.endsWith(`-${seat}`);
    const busy = isOnPage || answer.box === pad.current?.name;
    if (answer.error) return this.say(answer.error, busy ? "" : "is-error");
    const news = [answer.doubt, !this.isAhead && answer.ending].filter(Boolean).join(" ");
    const working = (!answer.drawing && answer.working?.[pad.scoring.sides[seat]]) || "";
    this.say(news || (/[:=]/.test(working) ? working : ""), news && "is-news");
  }

  showTotals(totals) {
    for (const total of this.totals) {
      const was = signed(this.was[total.dataset.side]);
      const now = totals[total.dataset.side] ?? was;
      const changed = now !== was;
      setText(total, changed ? `→ ${now}` : was);
      total.classList.toggle("is-changed", changed);
    }
  }

  say(text, kind = "") {
    setText(this.status, text);
    this.status.className = `pad-status ${kind}`;
  }
}
