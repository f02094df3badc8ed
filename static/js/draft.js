// The open hand, shared between phones. This phone's own edits lie over the server's copy, and
// are kept across reloads until the server has them.
import { post } from "./server.js";
import { recall, remember } from "./storage.js";

export class Draft {
  sharing = Promise.resolve();

  constructor(live, outbox) {
    Object.assign(this, { live, outbox });
    outbox.onEmptied = (next) => this.reset(this.own.edits, next);
    this.store = `${live.state.store}-draft`;
    this.own = recall(this.store) ?? this.blank();
  }

  // `sent` edits are on the server as of `version`, which this page may not have seen yet.
  blank() {
    return { number: this.outbox.nextNumber, edits: {}, sent: {}, version: 0 };
  }

  get number() {
    return this.own.number;
  }

  // The server's draft is of its next hand; with hands on their way, this is a later one.
  get isPrivate() {
    return this.outbox.hands.length > 0 || this.own.number > this.live.state.number;
  }

  // Another phone saved this hand while something typed here was still unshared.
  get overtaken() {
    return !this.isPrivate && this.own.number < this.live.state.number;
  }

  keep() {
    remember(this.store, Object.keys(this.own.edits).length ? this.own : null);
  }

  edit(name, value) {
    this.own.edits[name] = value;
    this.keep();
  }

  reset(edits = {}, number = this.outbox.nextNumber) {
    this.own = { ...this.blank(), number, edits };
    this.keep();
  }

  get hasCounts() {
    const { edits } = this.own;
    return Object.keys(edits).some((name) => edits[name] && !["opener", "way"].includes(name));
  }

  get values() {
    const { edits } = this.own;
    return this.isPrivate || this.overtaken ? edits : { ...this.shared, ...edits };
  }

  // A count that could not be sent gives way to one that another phone has given since.
  yieldToOthers(typing) {
    const { edits, sent } = this.own;
    const { shared, seen = shared } = this;
    this.seen = shared;
    if (this.isPrivate || this.overtaken) return false;
    const stale = Object.keys(edits).filter(
      (name) =>
        name !== typing && ![undefined, seen[name], sent[name], edits[name]].includes(shared[name]),
    );
    for (const name of stale) delete edits[name];
    this.keep();
    return stale.some((name) => !["opener", "way"].includes(name));
  }

  // What the other phones see.
  get shared() {
    const { sent, version } = this.own;
    return { ...this.live.state.draft, ...(version > this.live.state.version ? sent : {}) };
  }

  // One at a time, so that an older value never lands after a newer one.
  share(way, except) {
    this.sharing = this.sharing.then(() => this.send(way, except()));
    return this.sharing;
  }

  // `except` is a box still being typed in. Neither half a number, nor the number that is being
  // corrected, may reach another phone's Save.
  async send(way, except) {
    const { own } = this;
    const edits = Object.entries(own.edits).filter(([name]) => name !== except);
    const boxes = Object.fromEntries(edits);
    if (except in own.edits && this.shared[except]) boxes[except] = "";
    if (!Object.keys(boxes).length || this.overtaken || this.isPrivate) return {};
    const { id, csrf } = this.live.state;
    const answer = await post(`/games/${id}/draft`, { way, ...boxes, number: own.number }, csrf);
    if (answer.status !== 200 || own !== this.own) return answer;
    for (const [name, value] of edits) {
      if (own.edits[name] === value) delete own.edits[name];
    }
    own.sent = { ...(own.version > this.live.state.version ? own.sent : {}), ...boxes };
    own.version = answer.version;
    this.keep();
    return answer;
  }
}
