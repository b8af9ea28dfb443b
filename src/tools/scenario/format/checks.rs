//! The keys of `expect`.

use super::shared::{
    ABOUT, ALIVE, AMOUNT, CHAINED, CHARGE, COUNT, DELAYED, DEPUTY, EQUIPMENT, FACE_DOWN, FACE_UP,
    GENDER, GENERAL, HAND, HIDDEN, HP, KINGDOM, MARK_COUNT, MARKS_BY_NAME, MAX_CHARGE, NAME,
    NOTES_BY_NAME, PILES, RESERVES, ROLE, SHIELD, SKILL_STATES, SLOTS, STRUCK, VALUE,
};
use crate::engine::content::{Element, Shape, TomlKey};
use crate::engine::rules::Topic;
use crate::engine::state::{Phase, Timing};

keywords! {
    /// Where a run ended.
    pub enum StopPoint {
        Play = "play" "出牌阶段",
        TurnEnd = "turn_end" "回合结束",
        GameOver = "game_over" "游戏结束",
    }
}

const EXPECTED_MARKS: Shape = Shape::List(&Shape::Table(&[NAME, MARK_COUNT, ABOUT]));
const EXPECTED_NOTES: Shape = Shape::List(&Shape::Table(&[NAME, VALUE, ABOUT]));

/// The keys of `expect.ID.sees_of.OTHER`.
const SEEN_OF_PLAYER: &[TomlKey] = &[
    TomlKey::optional(
        "general",
        Shape::Either(&[Shape::String, Shape::Bool]),
        "The general that is known, or false if none is.",
    ),
    TomlKey::optional(
        "deputy",
        Shape::Either(&[Shape::String, Shape::Bool]),
        "The deputy that is known, or false if none is.",
    ),
    TomlKey::optional(
        "hand",
        Shape::STRINGS,
        "Exactly these hand cards are known.",
    ),
    TomlKey::optional(
        "piles",
        Shape::Map(&Shape::STRINGS),
        "Of each pile that is listed, exactly these cards are known.",
    ),
    TomlKey::optional(
        "notes",
        Shape::STRINGS,
        "The remembered values that are shown have exactly these names.",
    ),
    TomlKey::optional(
        "reserves",
        Shape::STRINGS,
        "Exactly these of the reserves are known, in order.",
    ),
];

/// The keys of `expect.ID`.
const EXPECTED_PLAYER: &[TomlKey] = &[
    TomlKey::optional(
        "sees",
        Shape::STRINGS,
        "The cards that the player knows in other players' hands and piles, and in the game's piles.",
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
    TomlKey::optional(
        "sees_of",
        Shape::Map(&Shape::Table(SEEN_OF_PLAYER)),
        "What the player sees of each player that is listed, who may be themself.",
    ),
    TomlKey::optional(
        "asked",
        COUNT,
        "How many questions the player was asked, apart from play-phase questions.",
    ),
    TomlKey::optional(
        "distance_to",
        Shape::Map(&COUNT),
        "The distance to each player that is listed.",
    ),
    TomlKey::optional("attack_range", COUNT, "The attack range."),
    TomlKey::optional("hand_limit", COUNT, "The hand limit."),
    TomlKey::optional(
        "score",
        Shape::Integer(-AMOUNT, AMOUNT),
        "The score that the mode gives once the game is won.",
    ),
    TomlKey::optional(
        "effects",
        Shape::STRINGS,
        "Every named effect that is armed on the player, each as `SKILL.NAME`.",
    ),
    ALIVE,
    GENERAL,
    DEPUTY,
    HIDDEN,
    STRUCK,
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
    SLOTS,
    SKILL_STATES,
    CHARGE,
    MAX_CHARGE,
    TomlKey::optional(
        "concealed",
        Shape::Bool,
        "Whether the general has yet to enter.",
    ),
    HAND,
    FACE_UP,
    TomlKey::optional("hand_size", COUNT, "The number of hand cards."),
    EQUIPMENT,
    DELAYED,
    CHAINED,
    FACE_DOWN,
    TomlKey::optional(
        "marks",
        Shape::Either(&[MARKS_BY_NAME, EXPECTED_MARKS]),
        "The count of each mark that is listed; 0 means absent.",
    ),
    TomlKey::optional(
        "notes",
        Shape::Either(&[NOTES_BY_NAME, EXPECTED_NOTES]),
        "The value of each note that is listed; false also means absent.",
    ),
    PILES,
    RESERVES,
];

const HOW_MANY: TomlKey = TomlKey::optional("count", COUNT, "How many; at least one by default.");

/// The keys of an item of `expect.events`.
const EXPECTED_EVENTS: &[TomlKey] = &[
    TomlKey::required(
        "timing",
        Shape::keyword::<Timing>(),
        "The timing that they reached.",
    ),
    HOW_MANY,
    TomlKey::optional(
        "player",
        Shape::String,
        "Whom it happens to; of a use the user, and of a move whoever loses or gains the card.",
    ),
    TomlKey::optional("source", Shape::String, "Who causes it."),
    TomlKey::optional(
        "card",
        Shape::String,
        "Its card or family, or one that moves.",
    ),
    TomlKey::optional(
        "skill",
        Shape::String,
        "The skill that causes it, or that it is about.",
    ),
    TomlKey::optional("amount", Shape::Integer(-AMOUNT, AMOUNT), "Its amount."),
    TomlKey::optional(
        "phase",
        Shape::keyword::<Phase>(),
        "The phase that it is about, or in.",
    ),
    TomlKey::optional(
        "element",
        Shape::keyword::<Element>(),
        "The element of a damage.",
    ),
    TomlKey::optional("name", Shape::String, "The mark or the custom event."),
];

/// The keys of an item of `expect.piles`.
const EXPECTED_PILE: &[TomlKey] = &[
    NAME,
    TomlKey::required("cards", Shape::STRINGS, "The pile's cards, in any order."),
];

/// The keys of an item of `expect.asked`.
const EXPECTED_QUESTIONS: &[TomlKey] = &[
    TomlKey::optional("player", Shape::String, "Who answers."),
    HOW_MANY,
    TomlKey::optional(
        "topic",
        Shape::keyword::<Topic>(),
        "The kind of question; any but `play` by default.",
    ),
    TomlKey::optional(
        "skill",
        Shape::String,
        "The skill that asks, or one that is offered.",
    ),
    TomlKey::optional(
        "card",
        Shape::String,
        "The card that asks, or a card or family that is offered.",
    ),
];

/// The one key of `expect` that holds a table and is not a player. There can never be another,
/// because any other word may be a player's id in somebody's scenario.
pub const OFFERED: &str = "offered";

/// The keys of `expect` that are not players. A player may still have one of these as an id,
/// because a player's checks are a table and these values are not (but for [`OFFERED`]).
pub const EXPECTED_TABLE: &[TomlKey] = &[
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
    TomlKey::optional(
        "piles",
        Shape::List(&Shape::Table(EXPECTED_PILE)),
        "Each of these piles of the game's has exactly its `cards`.",
    ),
    TomlKey::optional("turn", Shape::String, "Whose turn it is, or has just been."),
    TomlKey::optional(
        "stopped",
        Shape::keyword::<StopPoint>(),
        "Where the run ended.",
    ),
    TomlKey::optional("winners", Shape::STRINGS, "Exactly these players won."),
    TomlKey::optional(
        "events",
        Shape::List(&Shape::Table(EXPECTED_EVENTS)),
        "For each item, so many such events have reached its timing.",
    ),
    TomlKey::optional(
        "asked",
        Shape::List(&Shape::Table(EXPECTED_QUESTIONS)),
        "For each item, so many such questions have been asked.",
    ),
    TomlKey::optional("marks", EXPECTED_MARKS, "The game has each of these marks."),
    TomlKey::optional(
        "notes",
        EXPECTED_NOTES,
        "The game has each of these remembered values.",
    ),
    TomlKey::optional(
        OFFERED,
        Shape::Map(&COUNT),
        "For each step, how many questions offered it.",
    ),
];

pub(super) const EXPECT: TomlKey = TomlKey::optional(
    "expect",
    Shape::Open(EXPECTED_TABLE, &Shape::Table(EXPECTED_PLAYER)),
    "What holds at the end, for the table and for each player by id.",
);

/// A step that is a check, read as a TOML document.
pub const EXPECT_STEP: Shape = Shape::Table(&[EXPECT]);
