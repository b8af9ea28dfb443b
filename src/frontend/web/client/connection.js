// The WebSocket, which comes back by itself when it is lost.

/** @import {ClientMessage, ProtocolVersion, ServerMessage} from "./protocol.ts" */
import { change, state } from "./state.js";
import { keep, preferences, recall } from "./storage.js";

/** @type {ProtocolVersion} */
const VERSION = 1;
const LONGEST_WAIT_MS = 8000;
/** @type {WebSocket | null} */
let socket = null;
/** @type {(message: ServerMessage) => void} */
let receive = () => {};
let greetedAs = "";
let failures = 0;
let retry = 0;

/** @type {(receiver: typeof receive) => void} */
export function listen(receiver) {
  receive = receiver;
  connect();
}

/** @param {ClientMessage} [request] Sent after the greeting. */
function connect(request) {
  clearTimeout(retry);
  socket?.close();
  const own = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
  socket = own;
  greetedAs = preferences.name.trim();
  own.onopen = () => {
    send({ type: "hello", version: VERSION, name: greetedAs || null, password: recall("sessionStorage", "password") });
    if (request) send(request);
  };
  own.onmessage = ({ data }) => {
    if (socket !== own) return;
    /** @type {ServerMessage} */
    const message = JSON.parse(data);
    if (message.type === "welcome") failures = 0;
    receive(message);
  };
  own.onclose = () => {
    if (socket !== own || state.link === "locked") return;
    change({ link: "lost", draft: null, clock: null });
    retry = setTimeout(connect, Math.min(LONGEST_WAIT_MS, 400 * 2 ** failures++));
  };
}

/** @type {(message: ClientMessage) => void} */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Goes to a table. A name is given in the greeting, so a new one needs a new connection. @type {typeof send} */
export function enter(request) {
  if (greetedAs === preferences.name.trim() && socket?.readyState === WebSocket.OPEN) send(request);
  else connect(request);
}

/** @type {(password: string) => void} */
export function unlock(password) {
  keep("sessionStorage", "password", password);
  connect();
}
