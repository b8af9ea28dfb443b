//! Every table and key of a scenario file.

use crate::base::Keyword;
use crate::engine::content::{Gender, Key, Shape};
use crate::engine::rules::limits;
use crate::engine::state::Phase;

keywords! {
    /// Where a run ended.
    pub enum Stopped {
        Play = "play" "出牌阶段",
        TurnEnd = "turn_end" "回合结束",
        GameOver = "game_over" "游戏结束",
    }
}

const AMOUNT: i64 = limits::AMOUNT as i64;
const COUNT: Shape = Shape::Integer(0, AMOUNT);

const GENERAL: Key = Key::optional("general", Shape::String, "The player's general; `soldier` by default.");
const ROLE: Key = Key::optional("role", Shape::String, "One of the mode's roles, such as \"lord\".");
const KINGDOM: Key = Key::optional("kingdom", Shape::String, "The kingdom that the player counts as.");
const GENDER: Key = Key::optional("gender", Shape::keyword::<Gender>(), "The gender that the player counts as.");
const HP: Key = Key::optional("hp", Shape::Integer(-AMOUNT, AMOUNT), "Current hp.");
const SHIELD: Key = Key::optional("shield", COUNT, "Points of shield.");
const HAND: Key = Key::optional("hand", Shape::STRINGS, "Hand cards, each as `NAME [SUIT] [RANK]`.");
const EQUIPMENT: Key = Key::optional("equipment", Shape::STRINGS, "Equipped cards.");
const DELAYED: Key = Key::optional("delayed", Shape::STRINGS, "Delayed tricks in the judgement zone, oldest first.");
const CHAINED: Key = Key::optional("chained", Shape::Bool, "Whether the player is chained.");
const FACE_DOWN: Key = Key::optional("face_down", Shape::Bool, "Whether the player is turned over.");
const MARKS: Key = Key::optional("marks", Shape::Map(&COUNT), "The count of each mark, by name.");
const PILES: Key = Key::optional("piles", Shape::Map(&Shape::STRINGS), "The cards of each pile, by name.");

const PLAYER: &[Key] = &[
    Key::optional("id", Shape::String, "What steps and checks call the player; a, b, c and so on by default."),
    GENERAL,
    Key::optional("skills", Shape::STRINGS, "Skills beside the general's own."),
    ROLE,
    KINGDOM,
    GENDER,
    HP,
    Key::optional("max_hp", Shape::Integer(1, AMOUNT), "Max hp; the general's by default."),
    SHIELD,
    HAND,
    EQUIPMENT,
    DELAYED,
    CHAINED,
    FACE_DOWN,
    MARKS,
    PILES,
];

const EXPECTED_PLAYER: &[Key] = &[
    Key::optional("sees", Shape::STRINGS, "The cards in other players' hands and piles that the player knows."),
    Key::optional(
        "sees_notes",
        Shape::STRINGS,
        "The names of the remembered values and marks on cards that the player sees.",
    ),
    Key::optional("texts", Shape::STRINGS, "The terms that have replaced the rule texts of the player's skills."),
    Key::optional("alive", Shape::Bool, "Whether the player is alive."),
    GENERAL,
    Key::optional("skills", Shape::STRINGS, "Every skill that the player has, apart from those of equipment."),
    ROLE,
    KINGDOM,
    GENDER,
    HP,
    Key::optional("max_hp", COUNT, "Max hp."),
    SHIELD,
    HAND,
    Key::optional("hand_size", COUNT, "The number of hand cards."),
    EQUIPMENT,
    DELAYED,
    CHAINED,
    FACE_DOWN,
    MARKS,
    PILES,
];

/// The one key of `expect` that holds a table and is not a player. There can never be another.
pub(super) const OFFERED: &str = "offered";

/// The keys of `expect` that are not players. A player may have one of these ids too, since their checks are a table.
pub(super) const EXPECTED_TABLE: &[Key] = &[
    Key::optional("discard_pile", Shape::STRINGS, "Exactly these cards, in any order."),
    Key::optional("draw_pile", Shape::STRINGS, "The top cards, top first. An empty list means an empty pile."),
    Key::optional("turn", Shape::String, "Whose turn it is, or has just been."),
    Key::optional("stopped", Shape::keyword::<Stopped>(), "Where the run ended."),
    Key::optional("winners", Shape::STRINGS, "Exactly these players won."),
    Key::optional(OFFERED, Shape::Map(&COUNT), "For each step, how many questions offered it."),
];

const SCENARIO: &[Key] = &[
    Key::required("name", Shape::String, "What the scenario shows, as a sentence."),
    Key::required("players", Shape::List(&Shape::Table(PLAYER)), "The players in seat order."),
    Key::optional("mode", Shape::String, "By default `identity` if a player has a role, and otherwise `free`."),
    Key::optional("turn", Shape::String, "Whose turn it is; the first player's by default."),
    Key::optional(
        "phase",
        Shape::Word(|| std::iter::once("setup").chain(Phase::words()).collect()),
        "The phase about to begin; \"play\" by default. \"setup\" starts before the deal.",
    ),
    Key::optional("turns", Shape::Integer(1, limits::ROUNDS as i64), "Run on until this turn, counting the first."),
    Key::optional("draw_pile", Shape::STRINGS, "Cards laid on top of the shuffled deck, top first."),
    Key::optional("discard_pile", Shape::STRINGS, "Cards in the discard pile."),
    Key::optional("deck", Shape::String, "The deck under `draw_pile`: \"standard\" by default, or \"none\"."),
    Key::optional("seed", Shape::Integer(0, i64::MAX), "Decides the shuffle and all other chance; 0 by default."),
    Key::optional(
        "general_pool",
        Shape::STRINGS,
        "The generals that skills may draw; those of the original packs by default.",
    ),
    Key::optional("steps", Shape::STRINGS, "The players' answers in order, such as \"a play slash -> b\"."),
    Key::optional("never", Shape::STRINGS, "Steps that no question may offer."),
    Key::optional(
        "expect",
        Shape::Open(EXPECTED_TABLE, &Shape::Table(EXPECTED_PLAYER)),
        "What holds at the end, for the table and for each player by id.",
    ),
];

pub(super) const SCENARIO_FILE: Shape =
    Shape::Table(&[Key::optional("scenario", Shape::List(&Shape::Table(SCENARIO)), "One test each.")]);

/// The JSON Schema of scenario files.
pub fn json_schema() -> serde_json::Value {
    SCENARIO_FILE.json_schema("sgs scenario file")
}
