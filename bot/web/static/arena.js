import { follow, replaceParts } from "./feed.js";

follow(document.getElementById("watched").dataset.events, { floor: replaceParts });
