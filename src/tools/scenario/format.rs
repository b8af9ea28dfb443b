//! Every table and key of a scenario file.

use crate::base::Keyword;
use crate::engine::content::{Gender, Shape, TomlKey};
use crate::engine::rules::limits;
use crate::engine::state::Phase;

keywords! {
    /// Where a run ended.
    pub enum StopPoint {
        Play = "play" "出牌阶段",
        TurnEnd = "turn_end" "回合结束",
        GameOver = "game_over" "游戏结束",
    }
}

/// The value of `phase` that starts a scenario before the deal.
pub(super) const SETUP_PHASE: &str = "setup";

fn phase_words() -> Vec<&'static str> {
    let mut words = vec![SETUP_PHASE];
    words.extend(Phase::words());
    words
}

const AMOUNT: i64 = limits::AMOUNT as i64;
const COUNT: Shape = Shape::Integer(0, AMOUNT);

// These keys mean the same when a player is set up and when a player is checked.
const GENERAL: TomlKey = TomlKey::optional(
    "general",
    Shape::String,
    "The player's general; `soldier` by default.",
);
const ROLE: TomlKey = TomlKey::optional(
    "role",
    Shape::String,
    "One of the mode's roles, such as \"lord\".",
);
const KINGDOM: TomlKey = TomlKey::optional(
    "kingdom",
    Shape::String,
    "The kingdom that the player counts as.",
);
const GENDER: TomlKey = TomlKey::optional(
    "gender",
    Shape::keyword::<Gender>(),
    "The gender that the player counts as.",
);
const HP: TomlKey = TomlKey::optional("hp", Shape::Integer(-AMOUNT, AMOUNT), "Current hp.");
const SHIELD: TomlKey = TomlKey::optional("shield", COUNT, "Points of shield.");
const HAND: TomlKey = TomlKey::optional(
    "hand",
    Shape::STRINGS,
    "Hand cards, each as `NAME [SUIT] [RANK]`.",
);
const EQUIPMENT: TomlKey = TomlKey::optional("equipment", Shape::STRINGS, "Equipped cards.");
const DELAYED: TomlKey = TomlKey::optional(
    "delayed",
    Shape::STRINGS,
    "Delayed tricks in the judgement zone, oldest first.",
);
const CHAINED: TomlKey =
    TomlKey::optional("chained", Shape::Bool, "Whether the player is chained.");
const FACE_DOWN: TomlKey = TomlKey::optional(
    "face_down",
    Shape::Bool,
    "Whether the player is turned over.",
);
const MARKS: TomlKey = TomlKey::optional(
    "marks",
    Shape::Map(&COUNT),
    "The count of each mark, by name.",
);
const PILES: TomlKey = TomlKey::optional(
    "piles",
    Shape::Map(&Shape::STRINGS),
    "The cards of each pile, by name.",
);

/// The keys of one of `players`.
const PLAYER: &[TomlKey] = &[
    TomlKey::optional(
        "id",
        Shape::String,
        "What steps and checks call the player; a, b, c and so on by default.",
    ),
    GENERAL,
    TomlKey::optional("skills", Shape::STRINGS, "Skills beside the general's own."),
    ROLE,
    KINGDOM,
    GENDER,
    HP,
    TomlKey::optional(
        "max_hp",
        Shape::Integer(1, AMOUNT),
        "Max hp; the general's by default.",
    ),
    SHIELD,
    HAND,
    EQUIPMENT,
    DELAYED,
    CHAINED,
    FACE_DOWN,
    MARKS,
    PILES,
];

/// The keys of `expect.ID`.
const EXPECTED_PLAYER: &[TomlKey] = &[
    TomlKey::optional(
        "sees",
        Shape::STRINGS,
        "The cards in other players' hands and piles that the player knows.",
    ),
    TomlKey::optional(
        "sees_notes",
        Shape::STRINGS,
        "The names of the remembered values and marks on cards that the player sees.",
    ),
    TomlKey::optional(
        "texts",
        Shape::STRINGS,
        "The terms that have replaced the rule texts of the player's skills.",
    ),
    TomlKey::optional("alive", Shape::Bool, "Whether the player is alive."),
    GENERAL,
    TomlKey::optional(
        "skills",
        Shape::STRINGS,
        "Every skill that the player has, apart from those of equipment.",
    ),
    ROLE,
    KINGDOM,
    GENDER,
    HP,
    TomlKey::optional("max_hp", COUNT, "Max hp."),
    SHIELD,
    HAND,
    TomlKey::optional("hand_size", COUNT, "The number of hand cards."),
    EQUIPMENT,
    DELAYED,
    CHAINED,
    FACE_DOWN,
    MARKS,
    PILES,
];

/// The one key of `expect` that holds a table and is not a player. There can never be another,
/// because any other word may be a player's id in somebody's scenario.
pub(super) const OFFERED: &str = "offered";

/// The keys of `expect` that are not players. A player may still have one of these as an id,
/// because a player's checks are a table and these values are not (but for [`OFFERED`]).
pub(super) const EXPECTED_TABLE: &[TomlKey] = &[
    TomlKey::optional(
        "discard_pile",
        Shape::STRINGS,
        "Exactly these cards, in any order.",
    ),
    TomlKey::optional(
        "draw_pile",
        Shape::STRINGS,
        "The top cards, top first. An empty list means an empty pile.",
    ),
    TomlKey::optional("turn", Shape::String, "Whose turn it is, or has just been."),
    TomlKey::optional(
        "stopped",
        Shape::keyword::<StopPoint>(),
        "Where the run ended.",
    ),
    TomlKey::optional("winners", Shape::STRINGS, "Exactly these players won."),
    TomlKey::optional(
        OFFERED,
        Shape::Map(&COUNT),
        "For each step, how many questions offered it.",
    ),
];

/// The keys of a `[[scenario]]`.
const SCENARIO: &[TomlKey] = &[
    TomlKey::required(
        "name",
        Shape::String,
        "What the scenario shows, as a sentence.",
    ),
    TomlKey::required(
        "players",
        Shape::List(&Shape::Table(PLAYER)),
        "The players in seat order.",
    ),
    TomlKey::optional(
        "mode",
        Shape::String,
        "By default `identity` if a player has a role, and otherwise `free`.",
    ),
    TomlKey::optional(
        "turn",
        Shape::String,
        "Whose turn it is; the first player's by default.",
    ),
    TomlKey::optional(
        "phase",
        Shape::Word(phase_words),
        "The phase about to begin; \"play\" by default. \"setup\" starts before the deal.",
    ),
    TomlKey::optional(
        "turns",
        Shape::Integer(1, limits::ROUNDS as i64),
        "Run on until this turn, counting the first.",
    ),
    TomlKey::optional(
        "draw_pile",
        Shape::STRINGS,
        "Cards laid on top of the shuffled deck, top first.",
    ),
    TomlKey::optional("discard_pile", Shape::STRINGS, "Cards in the discard pile."),
    TomlKey::optional(
        "deck",
        Shape::String,
        "The deck under `draw_pile`: \"standard\" by default, or \"none\".",
    ),
    TomlKey::optional(
        "seed",
        Shape::Integer(0, i64::MAX),
        "Decides the shuffle and all other chance; 0 by default.",
    ),
    TomlKey::optional(
        "general_pool",
        Shape::STRINGS,
        "The generals that skills may draw; those of the original packs by default.",
    ),
    TomlKey::optional(
        "steps",
        Shape::STRINGS,
        "The players' answers in order, such as \"a play slash -> b\".",
    ),
    TomlKey::optional("never", Shape::STRINGS, "Steps that no question may offer."),
    TomlKey::optional(
        "expect",
        Shape::Open(EXPECTED_TABLE, &Shape::Table(EXPECTED_PLAYER)),
        "What holds at the end, for the table and for each player by id.",
    ),
];

pub(super) const SCENARIO_FILE: Shape = Shape::Table(&[TomlKey::optional(
    "scenario",
    Shape::List(&Shape::Table(SCENARIO)),
    "One test each.",
)]);

/// The JSON Schema of scenario files.
pub fn json_schema() -> serde_json::Value {
    SCENARIO_FILE.json_schema("sgs scenario file")
}
