// The photo, with a mark on each card that was read from it.
import { button, element } from "../dom.js";

// In pixels on the screen: half of a label's width and height, and an index that is looked at.
const [HALF_WIDE, HALF_TALL, CLOSE_UP] = [20, 13, 56];

export class MarkedPhoto {
  root = element("div", { className: "photo-stage" });
  marks = new Map();

  constructor(onTap) {
    this.onTap = onTap;
    new ResizeObserver(() => this.fit()).observe(this.root);
  }

  show(canvas) {
    this.canvas = canvas;
    this.marks.clear();
    this.frame = canvas && element("div", { className: "photo-frame" }, canvas);
    this.root.replaceChildren(this.frame ?? "");
    this.fit();
  }

  // Each card has the `box` of its index in the canvas, unless it was tapped in.
  draw(cards, chosen) {
    this.closeUp = chosen?.box;
    // Those in doubt have first choice of a place.
    const pictured = cards.filter(({ box }) => box && this.frame).sort((a, b) => a.sure - b.sure);
    for (const card of pictured) {
      if (!this.marks.has(card)) this.add(card);
      const { ring, label } = this.marks.get(card);
      ring.className = `photo-ring ${card.kinds} ${card === chosen ? "is-chosen" : ""}`;
      label.className = `photo-mark suit-${card.suitWord} ${card.kinds}`;
      label.textContent = card.name.replace(/^1(?!0)/, "A");
      label.ariaLabel = `${card.isRemoved ? "Put back" : "Remove"} ${card.spoken}`;
    }
    this.fit();
  }

  add(card) {
    const onclick = () => this.onTap(card);
    const mark = { ring: element("span", { onclick }), label: button("", "", onclick) };
    this.marks.set(card, mark);
    this.frame.append(mark.ring, mark.label);
  }

  fit() {
    const { canvas, root, closeUp } = this;
    if (!canvas) return;
    const whole = Math.min(root.clientWidth / canvas.width, root.clientHeight / canvas.height);
    const [left, top, right, bottom] = closeUp ?? [0, 0, canvas.width, canvas.height];
    const scale = Math.max(whole, closeUp ? CLOSE_UP / Math.max(right - left, bottom - top) : 0);
    const [width, height] = [canvas.width * scale, canvas.height * scale];
    place(this.frame, {
      width,
      height,
      left: offset(root.clientWidth, width, (scale * (left + right)) / 2),
      top: offset(root.clientHeight, height, (scale * (top + bottom)) / 2),
    });
    this.placeMarks(scale, [width, height]);
  }

  // A label goes beside its index and over no other. In a crowd, the ring alone marks the card.
  placeMarks(scale, size) {
    const scaled = ({ box }) => box.map((pixels) => pixels * scale);
    const taken = [...this.marks.keys()].map(scaled);
    for (const [card, { ring, label }] of this.marks) {
      const [left, top, right, bottom] = scaled(card);
      place(ring, { left, top, width: right - left, height: bottom - top });
      const isFree = (spot) => isWithin(spot, size) && !taken.some((box) => overlap(spot, box));
      const spot = spotsBeside(scaled(card)).find(isFree);
      label.hidden = !spot;
      if (!spot) continue;
      taken.push(spot);
      place(label, { left: spot[0] + HALF_WIDE, top: spot[1] + HALF_TALL });
    }
  }
}

function place(part, sizes) {
  for (const [name, pixels] of Object.entries(sizes)) part.style[name] = `${pixels}px`;
}

// Where a length begins so that its `middle` is in the middle of the room, leaving no gap.
function offset(room, length, middle) {
  if (length <= room) return (room - length) / 2;
  return Math.min(0, Math.max(room - length, room / 2 - middle));
}

function spotsBeside([left, top, right, bottom]) {
  const [x, y, gap] = [(left + right) / 2, (top + bottom) / 2, 3];
  const rows = [top - HALF_TALL - gap, bottom + HALF_TALL + gap];
  const sides = [right + HALF_WIDE + gap, left - HALF_WIDE - gap];
  const middles = [
    ...rows.map((row) => [x, row]),
    ...rows.flatMap((row) => [x + HALF_WIDE, x - HALF_WIDE].map((each) => [each, row])),
    ...sides.map((side) => [side, y]),
  ];
  return middles.map(([a, b]) => [a - HALF_WIDE, b - HALF_TALL, a + HALF_WIDE, b + HALF_TALL]);
}

const isWithin = ([left, top, right, bottom], [width, height]) =>
  left >= 0 && top >= 0 && right <= width && bottom <= height;

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
