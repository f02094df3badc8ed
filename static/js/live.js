// Follows the game: asks for its version, and swaps in the parts marked data-live when it moves.
// Polling, because a held connection would cost the server a thread for each phone.
import { setText } from "./dom.js";
import { keepNews, tell } from "./notices.js";
import { BASE, get, isPocket } from "./server.js";
import { recall, remember } from "./storage.js";

const POLL_MS = 2000;
const UNREACHABLE = `${isPocket ? "The app is starting" : "No connection"}. Scores may be behind.`;
const SHUT_OUT =
  "This phone is no longer in the group. Scan the invite again; unsent hands are kept.";
const RESTORED = "The scores were put back to a backup. This sheet is as it stood then.";

const stateIn = (page) => JSON.parse(page.getElementById("state").dataset.state);

export class Live {
  state = stateIn(document);
  refreshing = Promise.resolve();
  // Fresh pages are numbered as they are asked for, and `answered` is the one that is shown.
  asked = 0;
  answered = 0;

  // `onChange` follows each fresh page, and `onTick` every answer from the server. The page leaves
  // for the table's next game only when it `mayLeave`. One that `stays` is never even reloaded.
  constructor({ onChange, onTick, onGone, mayLeave = () => true, stays } = {}) {
    Object.assign(this, { onChange, onTick, onGone, mayLeave, stays });
    // A game that is opened from the history is only being looked at.
    const shown = recall("shown");
    this.follows = shown?.mark === this.state.mark;
    this.shown = this.follows ? shown : null;
    this.poll();
    document.addEventListener("visibilitychange", () => this.poll());
    addEventListener("pageshow", (event) => event.persisted && this.poll());
    if (!isPocket) this.watchConnection();
  }

  watchConnection() {
    addEventListener("online", () => this.poll());
    // A phone can call itself offline and still reach this server, whose answer then stands.
    addEventListener("offline", () => {
      this.report(UNREACHABLE);
      this.poll();
    });
    for (const kind of ["click", "submit"]) addEventListener(kind, (e) => this.stayIfCutOff(e));
  }

  async poll() {
    clearTimeout(this.timer);
    if (document.hidden) return;
    const began = Date.now();
    try {
      await this.catchUp();
    } catch {
      this.report(UNREACHABLE);
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.poll(), POLL_MS - (Date.now() - began));
  }

  async catchUp() {
    const { id, mark } = this.state;
    const poll = (this.lastPoll = Symbol());
    const response = await get(`${BASE}/api/games/${id}/version?mark=${mark}`);
    const { version, stamp, yours = null, error, deleted } = await response.json();
    if (response.status === 404) return this.gone(error, deleted);
    if (!response.ok && isPocket) return this.report(error ?? UNREACHABLE);
    if (!response.ok) return this.report(response.status === 401 ? SHUT_OUT : UNREACHABLE);
    const isChanged = version !== this.state.version || stamp !== this.state.stamp;
    if (isChanged || yours !== this.state.yours) await this.refresh();
    this.noteVersion();
    // An answer that was on its way when the connection dropped says nothing of it now.
    if (poll === this.lastPoll) this.report("");
    await this.onTick?.();
    if (this.follows && this.state.next && !this.stays && this.mayLeave()) {
      remember("shown", null);
      // The game's id is the last number in the address.
      location.replace(location.pathname.replace(/\d+(?=\D*$)/, this.state.next));
    }
  }

  async gone(why, isDeleted) {
    this.report(why);
    await this.onGone?.(!isDeleted);
    if (this.stays || !this.mayLeave()) return;
    keepNews(why);
    location.replace(this.state.home);
  }

  // Versions only rise, unless the server has been given an older database.
  noteVersion() {
    const { mark, version, stamp, next } = this.state;
    const { shown } = this;
    if (shown?.version === version && shown.stamp === stamp) return;
    this.wentBack = shown?.version >= version;
    if (this.wentBack) keepNews(RESTORED);
    this.shown = { mark, version, stamp };
    this.follows ||= !next;
    if (this.follows) remember("shown", this.shown);
  }

  report(trouble) {
    if (this.trouble === UNREACHABLE && !trouble) tell("");
    this.trouble = trouble;
    const notice = document.getElementById("unreachable");
    setText(notice, trouble);
    notice.hidden = !trouble;
  }

  // Leaving the page with no connection would lose the sheet until the connection is back.
  stayIfCutOff(event) {
    const way = event.type === "submit" ? event.target : event.target.closest("a[href]");
    const isKept = way?.matches("[data-keep-offline]") && navigator.serviceWorker?.controller;
    if (!way || event.defaultPrevented || isKept || this.trouble !== UNREACHABLE) return;
    event.preventDefault();
    way.closest("details")?.removeAttribute("open");
    tell(`That needs the connection.${this.stays ? "" : " You can go on entering hands."}`);
  }

  // One at a time, so that an older page never lands after a newer one.
  refresh() {
    this.refreshing = this.refreshing.catch(() => {}).then(() => this.fetchPage());
    return this.refreshing;
  }

  async fetchPage() {
    this.asked += 1;
    const response = await get(location.href);
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const state = stateIn(page);
    if (state.mark !== this.state.mark) return;
    const isReshaped = JSON.stringify(state.shape) !== JSON.stringify(this.state.shape);
    if (isReshaped && !this.stays) return location.reload();
    for (const part of document.querySelectorAll("[data-live]"))
      swap(part, page.getElementById(part.id));
    this.state = state;
    this.answered = this.asked;
    this.noteVersion();
    this.onChange?.();
  }
}

// The part itself stays, and so does its scroll position; the focus returns to the same place.
function swap(part, fresh) {
  if (!fresh) return;
  const stops = () => [...part.querySelectorAll("a, button")];
  const focused = stops().indexOf(document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  stops()[focused]?.focus({ preventScroll: true });
}
