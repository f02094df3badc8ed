// What the phone keeps across reloads. Where storage is switched off, it lasts as long as the page.
const unstored = new Map();

export function recall(name, fallback) {
  if (unstored.has(name)) return unstored.get(name) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    if (value == null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

export function stored() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
