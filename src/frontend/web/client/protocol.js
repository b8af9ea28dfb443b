// The types of docs/protocol.md.

/**
 * @typedef {{en: string, zh: string}} Words
 * @typedef {{id: string, name: Words, rule?: string}} Term
 * @typedef {Term & {corner: string, suit?: string, rank?: number, color?: string, type?: string}} Card
 * @typedef {{id: string, name: Words, count: number, cards: Card[]}} Pile
 * @typedef {Term & {kind: string, value?: Words}} Badge
 * @typedef {{zone: string, seat?: number, pile?: string, index?: number}} Place
 * @typedef {{seat: number, name: Words, general?: Term, kingdom?: Term, role?: Term, color?: string, life: string,
 *   hp?: number, max_hp?: number, score?: number, hand_size: number, hand: Card[], equipment: Card[], delayed: Card[],
 *   played: Card[], said?: Words, piles: Pile[], skills: Term[], badges: Badge[], range?: number,
 *   distances: (number | null)[]}} Seat
 * @typedef {{game: string, viewer?: number, round: number, current?: number, order: number[], mode?: Term,
 *   round_label?: Words, phase?: Term, seats: Seat[], table: Card[], piles: Pile[], badges: Badge[],
 *   result?: {winners: number[], line: Words}}} View
 * @typedef {{kind: string, line?: Words, weight: string, source?: number, targets: number[], cards: Card[],
 *   amount?: number, about?: Term, from?: Place, to?: Place}} GameEvent
 * @typedef {{events: GameEvent[], view: View}} Frame
 * @typedef {{key: string, kind: Term, id: string, name: Words, facts: Words[], text: Words, color?: string,
 *   hp?: number, image?: string, skills: Term[], cards: Card[]}} Rule
 */

/**
 * @typedef {{min: number, max: number}} Bounds
 * @typedef {{offer: number, option?: string | null, cards: number[], targets: number[]}} Choice
 * @typedef {{cards: number[], targets: number[], target_count: Bounds, complete: boolean, note?: Words}} Next
 * @typedef {Term & {details: Words[]}} OfferOption
 * @typedef {{kind: string, label: Words, skill?: Term, rules: string[], options: OfferOption[], pool: number[],
 *   cards: Bounds, ordered: boolean, discards: boolean, picking: string, start: Choice, next: Next}} Offer
 * @typedef {{key: number, label: Words, card?: Card, place?: Place}} PoolCard
 * @typedef {{id: number, seat: number, topic: string, prompt: Words, rule?: string, decline?: Words,
 *   time_left_ms?: number, time_limit_ms?: number, cards: PoolCard[], offers: Offer[], takes_text: boolean}} Question
 */

/**
 * @typedef {Term & {group?: Words, players?: number[]}} SettingChoice
 * @typedef {number | string | string[]} SettingValue
 * @typedef {{key: string, name: Words, kind: string, default: SettingValue, min?: number, max?: number,
 *   choices?: SettingChoice[]}} Setting
 * @typedef {{id: string, name: Words, settings: Setting[]}} Game
 * @typedef {{occupant: string, name?: string, connected: boolean}} Chair
 * @typedef {{code: string, game: string, options: Record<string, SettingValue>, time_limit_ms: number,
 *   pace_ms: number, stage: string, owner?: number, seats: Chair[], spectators: string[]}} Lobby
 * @typedef {{name: string, seat?: number, text: string}} Chat
 * @typedef {{kind: string, lines: Words[],
 *   problem?: {severity: string, path?: string, line?: number, report: Words}}} News
 * @typedef {{code: string, message: Words, help?: Words[], question?: number}} Refusal
 * @typedef {"open" | "spectator" | {seat: number}} Viewpoint
 * @typedef {{viewpoint: Viewpoint, from: number, total: number, turns: number[], log: GameEvent[], frames: Frame[],
 *   rules: Rule[]}} Frames
 */

export const VERSION = 1;
