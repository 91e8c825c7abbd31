// Server-sent events, whose data is HTML that the server has rendered and escaped.

const RETRY_MS = 5000;

function parse(html, base) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const link of template.content.querySelectorAll("a[href]")) {
    link.href = new URL(link.getAttribute("href"), base);
  }
  return template.content;
}

// Swaps each element for the one on the page that has its id, and keeps the keyboard's place.
export function replaceParts(parts) {
  const focused = document.activeElement;
  for (const part of [...parts.children]) document.getElementById(part.id)?.replaceWith(part);
  if (focused?.href && !focused.isConnected) {
    [...document.links].find((link) => link.href === focused.href)?.focus({ preventScroll: true });
  }
}

// `handlers` are by event name. `lost` hears of each break, and `found` of each connection.
// Returns a function that stops listening.
export function follow(address, handlers, { lost, found } = {}) {
  const url = new URL(address, location.href);
  let source, retry;

  function close() {
    clearTimeout(retry);
    source?.close();
  }

  // A browser has six connections to a host, so a tab that nobody is looking at gives its own up.
  function connect() {
    close();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onopen = found;
    source.onerror = () => {
      // A browser tries again by itself, unless it was refused.
      const refused = source.readyState === EventSource.CLOSED;
      if (refused) retry = setTimeout(connect, RETRY_MS);
      lost?.(refused);
    };
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        if (event.lastEventId) url.searchParams.set("after", event.lastEventId);
        handle(parse(event.data, url));
      });
    }
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    close();
  };
}
