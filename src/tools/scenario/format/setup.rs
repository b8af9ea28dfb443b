//! The keys of a scenario, and of the players at its table.

use super::checks::EXPECT;
use super::shared::{
    ABOUT, ALIVE, AMOUNT, CHAINED, CHARGE, COPY, COUNT, DELAYED, DEPUTY, EQUIPMENT, FACE_DOWN,
    FACE_UP, GENDER, GENERAL, GIVER, HAND, HIDDEN, HIDDEN_PILES, HP, KINGDOM, LASTS, MARK_COUNT,
    MARKS_BY_NAME, MAX_CHARGE, NAME, NOTES_BY_NAME, ON_CARD, PILES, RESERVES, ROLE, SHIELD,
    SKILL_STATES, SLOTS, STRUCK, VALUE, VISIBLE,
};
use crate::base::Keyword;
use crate::engine::content::{Shape, TomlKey};
use crate::engine::rules::limits;
use crate::engine::state::Phase;

/// The value of `phase` that starts a scenario before the deal.
pub const SETUP_PHASE: &str = "setup";
/// The one that starts it before the mode's bids and drafts too.
pub const OPENING_PHASE: &str = "opening";

fn phase_words() -> Vec<&'static str> {
    let mut words = vec![OPENING_PHASE, SETUP_PHASE];
    words.extend(Phase::words());
    words
}

const GAME_NOTE: &[TomlKey] = &[NAME, VALUE, ABOUT, LASTS, VISIBLE, ON_CARD, COPY];

const ARMED_EFFECT: &[TomlKey] = &[
    NAME,
    LASTS,
    GIVER,
    TomlKey::optional("data", Shape::Any, "What it was armed with."),
];

const USED_SKILL: &[TomlKey] = &[
    NAME,
    TomlKey::optional("count", COUNT, "How often; once by default."),
    TomlKey::optional(
        "effect",
        Shape::Integer(1, AMOUNT),
        "Which of its effects, counting from 1; each that has a limit by default.",
    ),
    TomlKey::optional(
        "target",
        Shape::String,
        "The player on whom it was used, for a `target_limit`.",
    ),
];

const HP_BONUS: TomlKey = TomlKey::optional(
    "hp_bonus",
    Shape::Integer(-AMOUNT, AMOUNT),
    "What it will enter with beyond its printed hp, such as a lord's bonus.",
);

/// The keys of one of `players`.
const PLAYER: &[TomlKey] = &[
    TomlKey::optional(
        "id",
        Shape::String,
        "What steps and checks call the player; a, b, c and so on by default.",
    ),
    GENERAL,
    DEPUTY,
    HIDDEN,
    STRUCK,
    TomlKey::optional(
        "skills",
        Shape::List(&Shape::Either(&[
            Shape::String,
            Shape::Table(&[NAME, LASTS, GIVER]),
        ])),
        "Skills beside the general's own.",
    ),
    TomlKey::optional(
        "lost_skills",
        Shape::STRINGS,
        "Skills of the general's that the player lacks.",
    ),
    TomlKey::optional(
        "effects",
        Shape::List(&Shape::Either(&[Shape::String, Shape::Table(ARMED_EFFECT)])),
        "Named effects that are armed on the player, each as `SKILL.NAME`.",
    ),
    TomlKey::optional(
        "used",
        Shape::List(&Shape::Either(&[Shape::String, Shape::Table(USED_SKILL)])),
        "Skills that were used earlier in this turn, and so in the round and the game.",
    ),
    ALIVE,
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
    SLOTS,
    SKILL_STATES,
    CHARGE,
    MAX_CHARGE,
    TomlKey::optional(
        "concealed",
        Shape::Either(&[Shape::Bool, Shape::Table(&[HP_BONUS])]),
        "Whether the general has yet to enter; by default as in a real game.",
    ),
    HAND,
    FACE_UP,
    EQUIPMENT,
    DELAYED,
    CHAINED,
    FACE_DOWN,
    TomlKey::optional(
        "marks",
        Shape::Either(&[
            MARKS_BY_NAME,
            Shape::List(&Shape::Table(&[NAME, MARK_COUNT, ABOUT, LASTS])),
        ]),
        "The count of each mark, by name; or a list of marks.",
    ),
    TomlKey::optional(
        "notes",
        Shape::Either(&[
            NOTES_BY_NAME,
            Shape::List(&Shape::Table(&[NAME, VALUE, ABOUT, LASTS, VISIBLE])),
        ]),
        "Remembered values, by name; or a list of them.",
    ),
    PILES,
    HIDDEN_PILES,
    RESERVES,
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
        "options",
        Shape::Map(&Shape::OPTION_VALUE),
        "The values of the table options that the mode offers.",
    ),
    TomlKey::optional(
        "turn",
        Shape::String,
        "Whose turn it is; the first player's by default.",
    ),
    TomlKey::optional(
        "phase",
        Shape::Word(phase_words),
        "The phase about to begin; \"play\" by default. \"setup\" starts before the deal, and \"opening\" before the mode's bids and drafts.",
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
        "piles",
        Shape::Map(&Shape::STRINGS),
        "The game's own piles, each with its cards.",
    ),
    HIDDEN_PILES,
    TomlKey::optional(
        "deck",
        Shape::String,
        "The deck under `draw_pile`, or \"none\". By default the mode's, or else \"standard\".",
    ),
    TomlKey::optional(
        "seed",
        Shape::Integer(0, i64::MAX),
        "Decides the shuffle and all other chance; 0 by default.",
    ),
    TomlKey::optional(
        "general_order",
        Shape::STRINGS,
        "The generals that the opening deals first, in order.",
    ),
    TomlKey::optional(
        "general_pool",
        Shape::STRINGS,
        "The generals that skills may draw. By default the mode's, or else those of the original packs.",
    ),
    TomlKey::optional(
        "marks",
        Shape::Either(&[
            MARKS_BY_NAME,
            Shape::List(&Shape::Table(&[
                NAME, MARK_COUNT, ABOUT, LASTS, ON_CARD, COPY,
            ])),
        ]),
        "The game's marks by name; or a list of marks on the game and on cards.",
    ),
    TomlKey::optional(
        "notes",
        Shape::Either(&[NOTES_BY_NAME, Shape::List(&Shape::Table(GAME_NOTE))]),
        "The game's remembered values by name; or a list of those on the game and on cards.",
    ),
    TomlKey::optional(
        "steps",
        Shape::STRINGS,
        "The players' answers in order, such as \"a play slash -> b\", and checks between them.",
    ),
    TomlKey::optional("never", Shape::STRINGS, "Steps that no question may offer."),
    EXPECT,
];

pub const SCENARIO_FILE: Shape = Shape::Table(&[TomlKey::optional(
    "scenario",
    Shape::List(&Shape::Table(SCENARIO)),
    "One test each.",
)]);

/// The JSON Schema of scenario files.
pub fn json_schema() -> serde_json::Value {
    SCENARIO_FILE.json_schema("sgs scenario file")
}
