// The pad on the score sheet: opening it, keeping it in step with other phones, and saving.
import { keepNews, tell } from "./notices.js";
import { hints } from "./pad-form.js";
import { pencilOf } from "./pad-points.js";
import { Pad } from "./pad.js";
import { ignoreSecondTap } from "./double-tap.js";
import { isPocket } from "./server.js";
import { recall, remember } from "./storage.js";

// After this the pad closes, and the hand waits on the sheet in pencil.
const WAIT_FOR_ANSWER_MS = isPocket ? 600 : 1500;
const NOT_SENT = "Not sent yet. It is kept here, and will go when it can.";

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class OpenHand {
  constructor(form, live, outbox, draft) {
    Object.assign(this, { form, live, outbox, draft });
    this.pad = new Pad(form, {
      onEdit: (name, value) => this.edited(name, value),
      onMove: () => this.moved(),
      onRound: () => this.endRound(),
      onSave: () => this.save(),
    });
    form.querySelector("[data-close]").onclick = () => this.close();
    form.querySelector("[data-clear]").onclick = () => this.clear();
    form.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());

    const ways = [...form.querySelectorAll(".way-choice")].map((way) => way.value);
    this.wayMemory = `way-${ways}`;
    this.openMemory = `game-${live.state.mark}-open`;
    this.pad.set("way", recall(this.wayMemory));
  }

  reopen() {
    if (recall(this.openMemory) === this.draft.number) this.open();
  }

  edited(name, value) {
    if (name === "opener") this.unread = null;
    if (name === "way") remember(this.wayMemory, value);
    if (name === this.pad.current?.name) this.typing = name;
    if (this.fixing) return;
    this.draft.edit(name, value, this.context);
    if (this.draft.shared[name] && name === this.typing) this.share();
  }

  moved() {
    this.typing = null;
    this.share();
  }

  get context() {
    const { opener = "", way } = this.pad;
    const { followedBy, seenUntil } = this.live.state;
    return { opener, way: way.dataset.way, followed_by: followedBy ?? "", seen_until: seenUntil };
  }

  async share() {
    const answer = await this.draft.share(this.pad.way.dataset.way, () => this.typing);
    if (answer.status === 0 && this.pad.me && this.draft.isUnshared) {
      this.pad.announce(NOT_SENT);
    } else if (answer.status === 200 && this.pad.notice === NOT_SENT) {
      this.pad.announce("Sent.");
    }
    return answer;
  }

  // The pad's totals go on from the sheet's, but never from those that hold its own hand.
  buildOn({ totals, isInUse, isWhole }) {
    if (this.saving) return;
    // A refused hand is first in line, so nothing in pencil comes before it.
    const isAhead = isInUse && !this.fixing;
    this.pad.preview.buildOn(totals, isAhead, isWhole || !isAhead);
  }

  // Takes in the other phones' counts, and leaves alone whatever was typed here.
  sync(wasOvertaken) {
    const { pad, draft } = this;
    pad.field("csrf_token").value = this.live.state.csrf;
    pad.readDeal(this.fixing ? 0 : this.outbox.hands.length);
    if (this.fixing || this.saving) return;
    if (wasOvertaken) {
      this.typing = null;
      this.hide();
    }
    const { current, opener } = pad;
    const held = current?.value;
    const replaced = draft.yieldToOthers(this.typing);
    this.fill(draft.values);
    if (this.form.hidden) {
      const mine = pad.blanks.some((box) => pad.belongsTo(pad.me, box));
      if (mine && pad.opener && this.invited !== this.invitation) this.open();
    } else if (opener && !pad.opener && !draft.hasCounts) {
      this.invited = null; // Whoever began the hand has cleared it.
      this.hide();
    } else if (opener && pad.opener && opener !== pad.opener) {
      const now = pad.field("opener").selectedOptions[0].text;
      this.unread = `This hand was changed elsewhere to “${now}”. Check it before you save.`;
      pad.announce(this.unread);
    } else if (current && pad.current && current !== pad.current) {
      pad.hold("That row was dealt with elsewhere. Tap a row to go on.");
    } else if (current?.value && current.value !== held) {
      pad.hold("This row was filled in elsewhere. Tap it to change it, or carry on.");
    } else if (current?.readOnly && held && !current.value) {
      pad.select(current);
    }
    for (const [name, text] of replaced) this.tellReplaced(pad.field(name), text);
  }

  tellReplaced(box, text) {
    if (!box?.dataset.pad) return;
    const now = box.value ? `is now ${box.value}` : "was cleared";
    const news = `A different count was given elsewhere: ${hints(box).says} ${text} ${now}.`;
    if (this.form.hidden) keepNews(news);
    else this.pad.announce(news);
  }

  // A pad opens by itself once for each answer to "who went out?".
  get invitation() {
    return `${this.draft.number}-${this.pad.opener}`;
  }

  fill(values) {
    for (const { name } of this.pad.inputs) this.pad.set(name, values[name] ?? "");
    this.pad.refresh();
    this.drawDock();
  }

  // The server draws who is in, and this phone may know better.
  drawDock() {
    for (const key of document.querySelectorAll("[data-opener], [data-rejoins]")) {
      const { opener, rejoins } = key.dataset;
      if (rejoins) key.ariaPressed = !this.pad.isEliminated(rejoins);
      else key.hidden = this.pad.isEliminated(opener || NaN);
    }
  }

  // Or takes that back.
  async rejoin(seat) {
    ignoreSecondTap();
    const isOut = this.pad.isEliminated(seat);
    if (!isOut && this.pad.opener === seat) this.pad.put("opener", "");
    this.pad.put(`rejoin-${seat}`, isOut ? "y" : "");
    this.drawDock();
    await this.share();
    this.live.poll();
  }

  choose(opener) {
    if (this.saving) return;
    ignoreSecondTap();
    if (opener) this.pad.put("opener", opener);
    if (this.pad.boxes.length) this.open();
    else this.save();
  }

  open() {
    this.invited = this.invitation;
    tell("");
    // Android's Back then closes the pad, and not the game.
    this.watcher ??= window.CloseWatcher && new CloseWatcher();
    if (this.watcher) this.watcher.onclose = () => this.close();
    this.form.hidden = false;
    document.body.classList.add("pad-is-open");
    remember(this.openMemory, this.draft.number);
    // After a reload, the box that was being typed in is the last one that was not shared.
    const unshared = this.pad.boxes.findLast((box) => this.draft.own.edits[box.name]);
    // One that a single key fills, as a bid is, was not left half typed: the next is due.
    if (unshared && !(hints(unshared).options && this.pad.blanks.length)) {
      this.pad.select(unshared);
      this.pad.keypad.replace = false;
      this.typing = unshared.name;
    } else {
      this.pad.start();
    }
    this.pad.announce(null);
    this.pad.refresh();
  }

  hide() {
    const hadFocus = this.form.contains(document.activeElement);
    this.form.hidden = true;
    this.unread = null;
    this.watcher?.destroy();
    this.watcher = null;
    this.pad.preview.cancel();
    document.body.classList.remove("pad-is-open");
    remember(this.openMemory, null);
    if (hadFocus) document.querySelector("[data-opener]")?.focus({ preventScroll: true });
  }

  async close() {
    this.hide();
    this.typing = this.fixing = null;
    this.outbox.onChange();
    this.sync();
    await this.share();
    this.live.poll();
  }

  clear() {
    // A re-entry was agreed before the deal, and has its own undo.
    const { inputs, rejoined } = this.pad;
    const filled = inputs.filter(
      (input) => input.name !== "way" && this.pad.valueOf(input) && !rejoined.includes(input),
    );
    if (this.draft.isPrivate)
      this.draft.reset(Object.fromEntries(rejoined.map(({ name }) => [name, "y"])));
    else for (const { name } of filled) this.draft.edit(name, "", this.context);
    this.close();
  }

  // The bids are in: back to the sheet, where they stay in view, unless one cannot be.
  async endRound() {
    const answer = await this.share();
    if (answer.status === 422) return this.pad.refuse(answer);
    this.close();
    if (answer.status === 0) tell(`${this.pad.summary()}. Kept on this phone for now.`);
  }

  fix(hand) {
    this.fixing = hand.key;
    this.pad.readDeal();
    this.outbox.onChange();
    this.fill(hand.values);
    this.open();
    this.pad.refuse(hand.refusal);
  }

  takeBack(entry) {
    if (this.isBusy()) return;
    this.outbox.takeBack(entry);
    this.putOnPad(entry.values);
  }

  // What was counted for a hand that another phone saved turns out to be for the next.
  takeUp(entry) {
    if (this.isBusy()) return;
    this.outbox.drop(entry.key);
    this.outbox.send();
    this.putOnPad(entry.values);
  }

  isBusy() {
    if (this.draft.hasCounts) tell("First save or clear the hand that you have begun.");
    return this.draft.hasCounts;
  }

  putOnPad(values) {
    const isTyped = ([name]) => this.pad.inputs.some((input) => input.name === name);
    this.draft.reset(Object.fromEntries(Object.entries(values).filter(isTyped)));
    this.fill(this.draft.values);
    this.open();
  }

  async save() {
    if (this.saving) return;
    const { pad, outbox, draft, fixing, unread } = this;
    this.unread = null;
    if (unread) return pad.refuse({ error: unread });
    const [values, summary] = [{ ...pad.values(), ...this.context }, pad.summary()];
    const pencil = pencilOf(pad);
    const number = outbox.hands.length ? outbox.nextNumber : draft.number;
    if (fixing) outbox.change(fixing, { values, summary, pencil, refusal: null });
    const key = fixing ?? outbox.add({ number, values, summary, pencil });
    if (!fixing) draft.reset();
    this.saving = true;
    await Promise.race([outbox.send(), pause(WAIT_FOR_ANSWER_MS)]);
    this.saving = false;
    const { refusal } = outbox.entries.find((entry) => entry.key === key) ?? {};
    if (refusal?.status === 422) {
      // Refused while they watch: it goes straight back to being the open hand.
      if (!fixing) {
        outbox.drop(key);
        this.putOnPad(values);
      }
      outbox.onChange();
      return pad.refuse(refusal);
    }
    this.fixing = null;
    outbox.onChange();
    pad.field("confirmed").value = "";
    if (!fixing) draft.reset();
    this.hide();
    this.sync();
  }
}
