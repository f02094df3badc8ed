// Keeps the screen on, where the browser allows it. A lock lapses whenever the page is hidden.
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
