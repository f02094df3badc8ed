// The open hand, shared between phones. This phone's own edits lie over the server's copy, and
// are kept across reloads until the server has them.
import { BASE, isPocket, post } from "./server.js";
import { recall, remember } from "./storage.js";

const isCount = (name) => !/^(opener|way|rejoin-\d+)$/.test(name);

export class Draft {
  sharing = Promise.resolve();

  constructor(live, outbox) {
    Object.assign(this, { live, outbox });
    this.store = `game-${live.state.mark}-draft`;
    this.load();
  }

  // Again only if another tab has typed since this one did.
  load() {
    const stored = recall(this.store, null);
    if (this.own && JSON.stringify(stored) === this.kept) return;
    this.own = { ...this.blank(), ...stored };
    this.kept = JSON.stringify(stored);
  }

  // `typed` is all that was entered here, and `edits` the part of it that the server lacks.
  // `sent` edits are on the server as of `version`, which this page may not have seen yet.
  blank() {
    return { number: this.outbox.nextNumber, typed: {}, edits: {}, sent: {}, version: 0 };
  }

  get number() {
    return this.own.number;
  }

  // The server's draft is of its next hand; with hands on their way, this is a later one.
  get isPrivate() {
    return this.outbox.hands.length > 0 || this.own.number !== this.live.state.number;
  }

  keep() {
    const { typed, edits } = this.own;
    const stored = Object.keys({ ...typed, ...edits }).length ? this.own : null;
    remember(this.store, stored);
    this.kept = JSON.stringify(stored);
  }

  // `context` is the pad's opener and way, without which a count means nothing.
  edit(name, value, context) {
    this.own.edits[name] = this.own.typed[name] = value;
    this.own.context = context;
    this.keep();
  }

  reset(edits = {}, number = this.outbox.nextNumber) {
    this.own = { ...this.blank(), number, edits, typed: { ...edits } };
    this.keep();
  }

  get hasCounts() {
    return Object.entries(this.own.typed).some(([name, text]) => text && isCount(name));
  }

  get isUnshared() {
    return Object.keys(this.own.edits).some(isCount);
  }

  get values() {
    const { edits, context } = this.own;
    // Another phone's way of counting never hides what was counted here.
    const way = this.hasCounts && context ? { way: context.way } : {};
    return this.isPrivate ? edits : { ...this.shared, ...way, ...edits };
  }

  // What the other phones see.
  get shared() {
    const { sent, version } = this.own;
    return { ...this.live.state.draft, ...(version > this.live.state.version ? sent : {}) };
  }

  // A hand of this phone's has been dealt with, and the one being typed comes after it.
  follow(entry, answer) {
    if (entry.fixes || entry.values.unsaved) return;
    if (entry.values.lost && !(answer.number >= this.own.number)) return;
    const next = answer.number ? answer.number + 1 : entry.number;
    this.own.number = this.outbox.hands.length ? this.outbox.nextNumber : next;
    this.keep();
  }

  // Brings it into line with a fresh page, and says whether the table has gone on without it.
  catchUp() {
    this.load();
    const { live, outbox, own } = this;
    const { number, over, followedBy } = live.state;
    if (live.wentBack) Object.assign(own, { edits: { ...own.typed }, sent: {}, version: 0 });
    live.wentBack = false;
    if (outbox.hands.length) return false;
    const movedOn = followedBy && followedBy !== own.context?.followed_by && live.follows;
    // With no other phone, this one saved that hand and was killed before it could note that.
    if (isPocket && own.number < number) own.typed = {};
    if (own.number < number || over || (movedOn && this.hasCounts)) return this.handOver();
    own.number = outbox.nextNumber;
    return false;
  }

  // What was counted here is compared with the sheet, and its owner is asked if they differ.
  handOver() {
    const { number, typed, context } = this.own;
    if (this.hasCounts) {
      const values = { ...context, ...typed, unsaved: "y" };
      this.outbox.add({ number, values, summary: "what you had counted" });
      this.outbox.send();
    }
    this.reset();
    return true;
  }

  // A count gives way to one that another phone has given since. Says which boxes did.
  yieldToOthers(typing) {
    const { typed, edits, sent } = this.own;
    const { shared, seen = shared } = this;
    this.seen = shared;
    if (this.isPrivate) return [];
    const isReplaced = (name) =>
      name in edits
        ? ![undefined, seen[name], sent[name], edits[name]].includes(shared[name])
        : (shared[name] ?? "") !== typed[name].trim();
    const replaced = Object.entries(typed).filter(([name]) => name !== typing && isReplaced(name));
    for (const [name] of replaced) {
      delete typed[name];
      delete edits[name];
    }
    this.keep();
    return replaced.filter(([name, text]) => text && isCount(name));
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
    if (!Object.keys(boxes).length) return {};
    if (this.isPrivate) return { status: 0 };
    const { id, mark, csrf } = this.live.state;
    const form = { way, ...boxes, number: own.number, mark };
    const answer = await post(`${BASE}/games/${id}/draft`, form, csrf);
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
