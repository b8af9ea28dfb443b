// A finished game, fetched a page of frames at a time.

/** @import {Event, Frames, View, Viewpoint} from "../protocol.ts" */
import { send } from "../connection.js";
import { redraw, state } from "../state.js";
import { slowness } from "../storage.js";
import { animate } from "./effects.js";

const PAGE = 40;
const STEP_MS = 800;
const SHORTEST_STEP_MS = 120;

export class Replay {
  /** @type {Viewpoint} */
  viewpoint = "open";
  at = 0;
  total = 1;
  /** @type {number[]} */
  turns = [];
  isPlaying = false;
  /** It lags behind `at` while a page is on its way. @type {{view: View, log: Event[]} | null} */
  shown = null;
  /** @type {Frames | null} */
  #page = null;
  #isFetching = false;
  #timer = 0;

  constructor() {
    this.seek(0);
  }

  /** @param {number} frame */
  seek(frame) {
    const isStep = frame === this.at + 1;
    this.at = Math.max(0, Math.min(frame, this.total - 1));
    redraw();
    const [page, from] = [this.#page, this.at - (this.at % PAGE)];
    if (page?.from !== from || JSON.stringify(page.viewpoint) !== JSON.stringify(this.viewpoint)) {
      if (!this.#isFetching)
        send({ type: "replay", code: state.lobby?.code, viewpoint: this.viewpoint, from, count: PAGE });
      this.#isFetching = true;
      return;
    }
    const frames = page.frames.slice(0, this.at - from + 1);
    const last = frames.at(-1);
    if (!last) return;
    this.shown = {
      view: last.view,
      log: [...page.log, ...frames.flatMap(({ events }) => events)].filter(({ line }) => line),
    };
    if (isStep && frame === this.at) queueMicrotask(() => animate(last.events));
  }

  /** @param {Frames} page */
  learn(page) {
    [this.#page, this.#isFetching, this.total, this.turns] = [page, false, page.total, page.turns];
    this.seek(this.at);
  }

  /** @param {Viewpoint} viewpoint */
  lookFrom(viewpoint) {
    this.viewpoint = viewpoint;
    this.seek(this.at);
  }

  toggle() {
    clearTimeout(this.#timer);
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying) this.#step();
  }

  #step() {
    if (state.replay !== this) return;
    if (!this.#isFetching) this.seek(this.at + 1);
    this.isPlaying = this.at < this.total - 1;
    if (this.isPlaying) this.#timer = setTimeout(() => this.#step(), Math.max(SHORTEST_STEP_MS, STEP_MS * slowness()));
  }
}
