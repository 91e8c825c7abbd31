// Keeps the projector's page current, and turns the pages of whatever is too long for it.

import { follow, replaceParts } from "./feed.js";

const PAGE_MS = 8000;

function turnPages() {
  for (const { children } of document.querySelectorAll(".pages")) {
    const shown = Math.floor(Date.now() / PAGE_MS) % children.length;
    [...children].forEach((page, at) => (page.hidden = at !== shown));
  }
}

function floor(parts) {
  replaceParts(parts);
  turnPages();
}

follow(`${location.pathname.replace(/\/$/, "")}/events`, { floor });
setInterval(turnPages, 500);
