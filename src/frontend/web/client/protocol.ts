// Generated from src/protocol by `UPDATE_GENERATED=1 cargo test --lib protocol_types`. Do not edit.

export type ProtocolVersion = 1;

/** The value of a setting: a number, the id of one choice, or a list of ids. */
export type SettingValue = number | string | string[];

export type Options = Record<string, SettingValue>;

/**
 * What the host of a table with design aids may ask for. Without a seat it is for the sender's
 * own.
 */
export type Aid = { "aid": "rewind" }
| { "aid": "reload" }
| { "aid": "give", seat?: Seat | null, what: string, }
| { "aid": "hp", seat?: Seat | null, hp: number, }
| { "aid": "notes", seat?: Seat | null, }
| { "aid": "forget", seat?: Seat | null, name?: string | null, };

/**
 * A small fact to show beside a seat or the table, as `name` or `name: value`.
 */
export type Badge = { kind: BadgeKind, value: Text | null, id: string, name: Text,
/**
 * The key of its rule text, as `KIND/ID`.
 */
rule: string | null, };

/**
 * What a [`Badge`] stands for.
 */
export type BadgeKind = "mark" | "note" | "effect" | "status";

/**
 * How many may be selected.
 */
export type Bounds = { min: number, max: number, };

/**
 * A card's face. It says nothing of which copy it is.
 */
export type Card = { id: string,
/**
 * Empty for a playing card that its corner describes.
 */
name: Text,
/**
 * Suit and rank as printed, such as `♠7`.
 */
corner: string, suit: string | null, rank: number | null,
/**
 * `red` or `black`.
 */
color: string | null,
/**
 * Such as `basic` or `weapon`.
 */
type: string | null, rule: string | null, };

/**
 * A seat in the lobby.
 */
export type Chair = { occupant: Occupant, name: string | null, connected: boolean, };

/**
 * One line of chat.
 */
export type Chat = { name: string, seat: Seat | null, text: string, };

/**
 * What a client sends.
 */
export type ClientMessage = { "type": "select", question: number,
/**
 * An index into [`Question::offers`].
 */
offer: number, option: string | null, cards: Array<number>, targets: Array<Seat>, }
| { "type": "answer", question: number,
/**
 * An index into [`Question::offers`].
 */
offer: number, option: string | null, cards: Array<number>, targets: Array<Seat>, }
| { "type": "answer_text", question: number, text: string, }
| { "type": "decline", question: number, }
| { "type": "hint", question: number, }
| { "type": "look_up", text: string, }
| { "type": "aid" } & Aid
| { "type": "ping" }
| { "type": "ready" }
| { "type": "replay",
/**
 * The table whose last finished game is wanted; the client's own if absent.
 */
code?: string | null, viewpoint: Viewpoint, from: number, count?: number | null, }
| { "type": "hello", version: number, name?: string | null, password?: string | null, }
| { "type": "catalogue", game: string, }
| { "type": "create", game: string, options: Options,
/**
 * For each question. 0 is no limit, and absent is the server's default.
 */
time_limit_ms?: number | null,
/**
 * The pause after each action. 0 is none, and absent is the server's default.
 */
pace_ms?: number | null, }
| { "type": "join", code: string, seat?: Seat | null, }
| { "type": "return", code: string, token: string, }
| { "type": "spectate", code: string, }
| { "type": "sit", seat: Seat, }
| { "type": "fill_bots" }
| { "type": "start" }
| { "type": "chat", text: string, }
| { "type": "leave" };

/**
 * Why a question is no longer open.
 */
export type Closing = "answered" | "timeout" | "withdrawn";

/**
 * Something that has happened.
 */
export type Event = {
/**
 * Such as `use`, `move` or `damage`. For a kind that it doesn't know, a client shows just the
 * line.
 */
kind: string,
/**
 * Absent where another event's line covers it.
 */
line: Text | null, weight: Weight,
/**
 * Who acts.
 */
source: Seat | null,
/**
 * To whom it happens.
 */
targets: Array<Seat>,
/**
 * The known cards.
 */
cards: Array<Card>,
/**
 * Of damage or hp, or how many cards move.
 */
amount: number | null,
/**
 * The skill, card, phase, mark or element that it is about.
 */
about: Term | null, from: Place | null, to: Place | null, };

/**
 * Some events, and the table after them.
 */
export type Frame = { events: Array<Event>, view: View, };

/**
 * A stretch of a replay.
 */
export type Frames = { viewpoint: Viewpoint,
/**
 * The number of the first of `frames`, from 0.
 */
from: number, total: number,
/**
 * The frames in which a turn begins, for a timeline.
 */
turns: Array<number>,
/**
 * The last events before `from`.
 */
log: Array<Event>, frames: Array<Frame>, rules: Array<Rule>, };

/**
 * A game that can be played, with the form that sets it up.
 */
export type GameInfo = { id: string, name: Text, settings: Array<Setting>, };

/**
 * A named row of generals, of a seat or of the table, such as a draft or a seat's reserves.
 */
export type GeneralPile = { id: string, name: Text,
/**
 * In order, with nothing in the place of one that is face-down to the viewer.
 */
generals: Array<Term | null>, };

/**
 * Whether a seat is still in the game.
 */
export type Life = "alive" | "benched" | "dead";

/**
 * A table and who is at it.
 */
export type Lobby = { code: string, game: string, options: Options,
/**
 * For each question. 0 is no limit.
 */
time_limit_ms: number,
/**
 * The pause after each action. 0 is none.
 */
pace_ms: number, stage: LobbyStage,
/**
 * Indexed by seat.
 */
seats: Array<Chair>,
/**
 * The seat of whoever may fill it with bots and start it.
 */
owner: Seat | null, spectators: Array<string>, };

export type LobbyStage = "waiting" | "playing" | "over";

/**
 * Something that happened at the table but outside the game, such as a reload.
 */
export type News = { kind: NewsKind, lines: Array<Text>, problem: Problem | null, };

/**
 * What a piece of [`News`] is about.
 */
export type NewsKind = "reloaded" | "unchanged" | "problem" | "fault" | "note";

/**
 * What may be added to a selection. Unless it is judged whole, each of these leads to a legal
 * answer.
 */
export type Next = { cards: Array<number>, targets: Array<Seat>,
/**
 * How many targets go with the cards selected so far. A selection that has the most is
 * complete.
 */
target_count: Bounds,
/**
 * The selection is a legal answer as it stands.
 */
complete: boolean,
/**
 * What a set judged whole is, or why it is illegal.
 */
note: Text | null, };

export type Occupant = "nobody" | "person" | "bot";

/**
 * One way to answer a question.
 */
export type Offer = { kind: OfferKind, label: Text,
/**
 * The skill that it invokes.
 */
skill: Term | null,
/**
 * The rules that bear on it.
 */
rules: Array<string>,
/**
 * If there are any, one is chosen first.
 */
options: Array<OfferOption>, pool: Array<number>, cards: Bounds,
/**
 * Whether the order of the cards matters.
 */
ordered: boolean,
/**
 * The selected cards are discarded.
 */
discards: boolean, picking: Picking,
/**
 * What taking the offer selects by itself, such as the card of a `play`.
 */
start: Selection,
/**
 * What may be added to `start`.
 */
next: Next, };

/**
 * What taking an offer does.
 */
export type OfferKind = "play" | "convert" | "aim" | "recast" | "invoke" | "confirm" | "choose";

/**
 * One of the words that an offer has to choose from.
 */
export type OfferOption = {
/**
 * More to show beside the name, such as a general's kingdom, hp and skills.
 */
details: Array<Text>, id: string, name: Text,
/**
 * The key of its rule text, as `KIND/ID`.
 */
rule: string | null, };

/**
 * How a game ended.
 */
export type Outcome = {
/**
 * Empty in a draw.
 */
winners: Array<Seat>, line: Text, };

/**
 * How a client learns what may be picked after the first step.
 */
export type Picking = "stepwise" | "free" | "whole";

/**
 * A named heap of cards, of a seat or of the table.
 */
export type Pile = { id: string, name: Text, count: number,
/**
 * The known cards; of a discard pile only the newest few, with the top one last.
 */
cards: Array<Card>, };

/**
 * Where a card lies in the view.
 */
export type Place = { zone: Zone, seat: Seat | null,
/**
 * The id of the pile.
 */
pile: string | null,
/**
 * Its position in that list of the view; absent for a hidden card, and in events.
 */
index: number | null, };

/**
 * A card that a question mentions.
 */
export type PoolCard = { key: number,
/**
 * Absent for a face-down card.
 */
card: Card | null,
/**
 * The card in words, with where it lies unless that is plain.
 */
label: Text,
/**
 * Absent, or without an index, if the view doesn't show it: a client then lays it out with the
 * question.
 */
place: Place | null, };

/**
 * Where the problem that some news reports is, and its details.
 */
export type Problem = { severity: Severity, path: string | null, line: number | null,
/**
 * All of it with the source line, for a fixed-width font.
 */
report: Text, };

/**
 * A decision: take one of the offers and make its selection, or decline.
 */
export type Question = { id: number,
/**
 * The seat that acts, which is nearly always the one that is asked.
 */
seat: Seat,
/**
 * Such as `play`, `discard` or `general`. It may choose a layout, but the offers are enough to
 * answer.
 */
topic: string, prompt: Text,
/**
 * The rule of the skill or card that asks.
 */
rule: string | null,
/**
 * The label for declining, if the question is optional.
 */
decline: Text | null, time_left_ms: number | null, time_limit_ms: number | null,
/**
 * Every card that an offer mentions.
 */
cards: Array<PoolCard>, offers: Array<Offer>,
/**
 * Whether `answer_text` is understood.
 */
takes_text: boolean, };

/**
 * The reply to a message that had no effect.
 */
export type Refusal = { code: RefusalCode, message: Text, help: Array<Text>, question: number | null, };

/**
 * Why a message was refused, for programs.
 */
export type RefusalCode = "malformed" | "version" | "password" | "not_found" | "token" | "full" | "invalid" | "limit" | "late" | "illegal" | "not_allowed";

/**
 * What there is to read about a general, skill, card, deck or mode.
 */
export type Rule = {
/**
 * `KIND/ID`, as the `rule` of a term or card gives it.
 */
key: string, kind: Term, id: string, name: Text,
/**
 * Short facts for a subtitle, such as a kingdom and "4 hp".
 */
facts: Array<Text>,
/**
 * A paragraph to a line. A general's has the rule of each skill.
 */
text: Text, color: string | null,
/**
 * A general's starting hp.
 */
hp: number | null,
/**
 * Absent if it equals `hp`.
 */
max_hp?: number | null,
/**
 * What to show in place of the hp of a general who only plays as one of a pair: half of it.
 */
hearts?: number | null,
/**
 * A general's starting shield, if any.
 */
shield?: number | null,
/**
 * A general's title, which is also the last of the facts.
 */
title?: Text | null,
/**
 * Where a server has a general's picture.
 */
image?: string | null,
/**
 * A general's skills.
 */
skills: Array<Term>,
/**
 * A deck's cards.
 */
cards: Array<Card>, };

/**
 * A player's identity for a whole game, counted from 0. Swapping places doesn't change it.
 */
export type Seat = number;

/**
 * One seat, as far as the viewer knows it.
 */
export type SeatView = { seat: Seat,
/**
 * What the log calls this seat. People's own names are in the lobby.
 */
name: Text, general: Term | null,
/**
 * The second general, if the seat has one and the viewer knows it.
 */
deputy?: Term | null,
/**
 * Which of `main` and `deputy` lie face-down, even if the viewer knows them.
 */
hidden?: Array<string>, kingdom: Term | null,
/**
 * The kingdom's, as `#rrggbb`.
 */
color: string | null, role: Term | null,
/**
 * Seats with the same side win together.
 */
side?: Term | null, life: Life, hp: number | null, max_hp: number | null, score: number | null, hand_size: number,
/**
 * The known cards: for the viewer's own seat all of them, unless a skill hides them.
 */
hand: Array<Card>, equipment: Array<Card>, delayed: Array<Card>,
/**
 * The last play, in a game that leaves it lying before the seat.
 */
played: Array<Card>,
/**
 * The words that go with it or stand for it, such as "Pass".
 */
said: Text | null, piles: Array<Pile>, general_piles?: Array<GeneralPile>, skills: Array<Term>,
/**
 * The skills of the face-down generals that the viewer knows. They aren't among `skills`.
 */
hidden_skills?: Array<Term>, badges: Array<Badge>,
/**
 * This and `distances` (by seat) are given for the viewer's own seat only.
 */
range: number | null, distances: Array<number | null>, };

/**
 * An answer, whole or partial: the option comes first, then the cards, then the targets.
 */
export type Selection = {
/**
 * An index into [`Question::offers`].
 */
offer: number, option: string | null, cards: Array<number>, targets: Array<Seat>, };

/**
 * What a table or a server sends to a client.
 */
export type ServerMessage = { "type": "attached", seat: Seat | null,
/**
 * Whether design aids may be used.
 */
aids: boolean, }
| { "type": "rules", rules: Array<Rule>, }
| { "type": "update",
/**
 * The events are the recent log, to be shown without animation.
 */
recap: boolean, events: Array<Event>, view: View, }
| { "type": "question" } & Question
| { "type": "next", question: number, selection: Selection, cards: Array<number>, targets: Array<Seat>,
/**
 * How many targets go with the cards selected so far. A selection that has the most is
 * complete.
 */
target_count: Bounds,
/**
 * The selection is a legal answer as it stands.
 */
complete: boolean,
/**
 * What a set judged whole is, or why it is illegal.
 */
note: Text | null, }
| { "type": "hint", question: number,
/**
 * Absent if a bot would decline.
 */
selection: Selection | null, }
| { "type": "closed", question: number, reason: Closing, }
| { "type": "waiting" } & Waiting
| { "type": "found", rules: Array<Rule>, }
| { "type": "news" } & News
| { "type": "trace", lines: Array<Text>, }
| { "type": "hand_over", seat: Seat, }
| { "type": "frames" } & Frames
| { "type": "refused" } & Refusal
| { "type": "pong" }
| { "type": "ended", error: Text | null, }
| { "type": "welcome", version: number, games: Array<GameInfo>, }
| { "type": "catalogue", game: string, rules: Array<Rule>, }
| { "type": "joined", code: string, seat: Seat | null,
/**
 * The secret for `return`.
 */
token: string | null, }
| { "type": "seated", seat: Seat, }
| { "type": "lobby" } & Lobby
| { "type": "chat" } & Chat
| { "type": "left" };

/**
 * One field of the form that sets up a game.
 */
export type Setting = {
/**
 * Its key in [`Options`].
 */
key: string, name: Text, default: SettingValue,
/**
 * The key of a rule text that explains it.
 */
rule?: string, } & ({ "kind": "number", min: number, max: number, }
| { "kind": "one", choices: Array<SettingChoice>, }
| { "kind": "many", choices: Array<SettingChoice>, });

export type SettingChoice = {
/**
 * A heading to list it under, such as its pack.
 */
group: Text | null,
/**
 * If any, the only numbers of players that it allows.
 */
players: Array<number>,
/**
 * The values that picking it gives to other settings, until somebody changes those.
 */
defaults?: Options,
/**
 * More fields, which the form has only while this is picked.
 */
settings?: Array<Setting>, id: string, name: Text,
/**
 * The key of its rule text, as `KIND/ID`.
 */
rule: string | null, };

export type Severity = "error" | "warning";

/**
 * Something with a name.
 */
export type Term = { id: string, name: Text,
/**
 * The key of its rule text, as `KIND/ID`.
 */
rule: string | null, };

/**
 * One message in both languages.
 */
export type Text = { en: string, zh: string, };

/**
 * The whole table, as far as the viewer knows it.
 */
export type View = { game: string, mode: Term, viewer: Seat | null,
/**
 * 0 before the first; in Dou Dizhu, the deal.
 */
round: number,
/**
 * Such as "round 2" or "deal 2". Absent before the first.
 */
round_label: Text | null, phase: Term | null,
/**
 * Whose turn it is.
 */
current: Seat | null,
/**
 * Indexed by seat.
 */
seats: Array<SeatView>,
/**
 * The seats as they sit round the table.
 */
order: Array<Seat>,
/**
 * The known cards in the middle of the table.
 */
table: Array<Card>, piles: Array<Pile>, general_piles?: Array<GeneralPile>, badges: Array<Badge>, result: Outcome | null, };

/**
 * Who is looking at a table.
 */
export type Viewpoint = { "seat": Seat } | "spectator" | "open";

/**
 * Whom the table is waiting for, until the next update.
 */
export type Waiting = {
/**
 * Empty where it is a secret who is asked, or whether anybody is.
 */
seats: Array<Seat>, time_left_ms: number | null, };

/**
 * How a log shows an event's line.
 */
export type Weight = "turn" | "round" | "line";

/**
 * A kind of [`Place`].
 */
export type Zone = "hand" | "equipment" | "delayed" | "played" | "pile" | "table";
