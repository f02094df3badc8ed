// The text on a page that is under 14 px, leaving out what only a screen reader gets.
() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = new Set();
  while (walker.nextNode()) {
    const { parentElement: holder, data } = walker.currentNode;
    const isRead = /[\p{L}\p{N}]/u.test(data) && !holder.closest(".unseen");
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (isRead && holder.checkVisibility() && size < 13.95) found.add(`${size}px ${data.trim()}`);
  }
  return [...found];
};
