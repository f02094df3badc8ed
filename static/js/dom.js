// Makes an element. Children that are strings stay text.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(className, label, onclick) {
  return element("button", { type: "button", className, onclick }, label);
}

// Writing the same text again would redraw it, and a screen reader would repeat it.
export function setText(part, text) {
  if (part.textContent !== text) part.textContent = text;
}

// Copies text. The clipboard API is missing on plain HTTP, where the old command still works.
export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const area = element("textarea", { className: "unseen", value: text, readOnly: true });
  document.body.append(area);
  area.select();
  document.execCommand("copy");
  area.remove();
}
