// Picks the screen that the state calls for, and starts everything.

import { catalogueScreen } from "./catalogue.js";
import { listen } from "./connection.js";
import { byId, patch } from "./dom.js";
import { header, heading, notices } from "./frame.js";
import { listenToKeys, keepFocus } from "./keys.js";
import { homeScreen, invitationScreen, passwordScreen } from "./lobby/home.js";
import { setupScreen } from "./lobby/setup.js";
import { waitingScreen } from "./lobby/waiting.js";
import { receive, takeTokenFromLink } from "./messages.js";
import { addressedCode, drawWith, redraw, state } from "./state.js";
import { liveScreen, replayScreen } from "./table/screen.js";
import { listenForTips, refreshTip } from "./tips.js";
import { t } from "./words.js";

const CLOCK_TICK_MS = 500;

function screen() {
  if (state.link === "locked") return passwordScreen();
  if (state.catalogue) return catalogueScreen(state.catalogue);
  if (state.replay) return replayScreen(state.replay);
  if (state.view) return liveScreen(state.view);
  if (state.lobby) return waitingScreen(state.lobby);
  if (state.setup) return setupScreen(state.setup);
  return addressedCode() ? invitationScreen(addressedCode()) : homeScreen();
}

drawWith(() => {
  document.documentElement.lang = t("en", "zh-Hans");
  document.title = (state.draft ? t("● Your move · ", "● 轮到你了 · ") : "") + heading();
  patch(byId("app"), [header(), screen(), notices()]);
  keepFocus();
  refreshTip();
});
takeTokenFromLink();
listen(receive);
listenToKeys();
listenForTips();
setInterval(() => state.clock && redraw(), CLOCK_TICK_MS);
redraw();
