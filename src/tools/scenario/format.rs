//! Every table and key of a scenario file.

use crate::base::Keyword;
use crate::engine::content::{Element, Gender, Shape, TomlKey};
use crate::engine::rules::{Topic, limits};
use crate::engine::state::{GeneralPosition, Phase, SkillState, Timing};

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
/// The one that starts it before the mode's bids and drafts too.
pub(super) const OPENING_PHASE: &str = "opening";

fn phase_words() -> Vec<&'static str> {
    let mut words = vec![OPENING_PHASE, SETUP_PHASE];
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
const DEPUTY: TomlKey = TomlKey::optional("deputy", Shape::String, "The player's second general.");
const POSITIONS: Shape = Shape::List(&Shape::keyword::<GeneralPosition>());
const HIDDEN: TomlKey = TomlKey::optional(
    "hidden",
    POSITIONS,
    "Which of the player's generals are hidden.",
);
const STRUCK: TomlKey = TomlKey::optional(
    "struck",
    POSITIONS,
    "The generals whose skills the player has lost for good.",
);
const ROLE: TomlKey = TomlKey::optional(
    "role",
    Shape::String,
    "One of the mode's roles, such as \"lord\".",
);
const KINGDOM: TomlKey = TomlKey::optional(
    "kingdom",
    Shape::String,
    "The kingdom that the player counts as, or \"none\".",
);
const GENDER: TomlKey = TomlKey::optional(
    "gender",
    Shape::keyword::<Gender>(),
    "The gender that the player counts as.",
);
const ALIVE: TomlKey = TomlKey::optional("alive", Shape::Bool, "Whether the player is alive.");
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
const PILES: TomlKey = TomlKey::optional(
    "piles",
    Shape::Map(&Shape::STRINGS),
    "The cards of each pile, by name.",
);
const HIDDEN_PILES: TomlKey = TomlKey::optional(
    "hidden_piles",
    Shape::STRINGS,
    "The names of those `piles` whose cards nobody sees.",
);
const FACE_UP: TomlKey = TomlKey::optional(
    "face_up",
    Shape::STRINGS,
    "Those of the hand cards that lie face up.",
);
const SKILL_STATES: TomlKey = TomlKey::optional(
    "skill_states",
    Shape::Map(&Shape::keyword::<SkillState>()),
    "The state of each switch and mission that is listed.",
);
const RESERVES: TomlKey = TomlKey::optional(
    "reserves",
    Shape::STRINGS,
    "The generals still to enter, in order.",
);
const SLOTS: TomlKey = TomlKey::optional(
    "slots",
    Shape::Map(&Shape::Integer(0, limits::CARDS_IN_SLOT as i64)),
    "How many cards fit in each equipment slot that is listed.",
);
const CHARGE: TomlKey = TomlKey::optional("charge", COUNT, "Charge points.");
const MAX_CHARGE: TomlKey = TomlKey::optional("max_charge", COUNT, "The maximum of charge points.");

// The parts of marks, notes, lent skills and armed effects.
const NAME: TomlKey = TomlKey::required("name", Shape::String, "Its name in scripts.");
const VALUE: TomlKey = TomlKey::required(
    "value",
    Shape::Any,
    "Any value; `{ player = \"b\" }` is a player and `{ card = \"jink\" }` a card.",
);
const ABOUT: TomlKey = TomlKey::optional(
    "about",
    Shape::String,
    "The other player, if it is kept for each pair.",
);
const MARK_COUNT: TomlKey = TomlKey::optional("count", COUNT, "How many; 1 by default.");
const VISIBLE: TomlKey = TomlKey::optional(
    "visible",
    Shape::Either(&[Shape::Bool, Shape::STRINGS]),
    "Who sees it: everybody, or these players. By default nobody does.",
);
const ON_CARD: TomlKey = TomlKey::optional(
    "card",
    Shape::String,
    "The card that it is on, in place of the game.",
);
const COPY: TomlKey = TomlKey::optional(
    "copy",
    Shape::Integer(1, AMOUNT),
    "Which of several such cards; the first by default.",
);
const GIVER: TomlKey = TomlKey::optional("giver", Shape::String, "The player who gave it.");
const LASTS: TomlKey = TomlKey::optional(
    "lasts",
    Shape::Either(&[
        Shape::Word(|| vec!["phase", "turn", "round", "next_turn", "role", "game"]),
        Shape::Table(&[
            TomlKey::optional("next_turn", Shape::String, "Until this player's next turn."),
            TomlKey::optional("skill", Shape::String, "Until this skill is lost."),
            TomlKey::optional(
                "player",
                Shape::String,
                "Whose skill; the holder's by default.",
            ),
        ]),
    ]),
    "When it ends; with the game by default.",
);

const MARKS_BY_NAME: Shape = Shape::Map(&COUNT);
const NOTES_BY_NAME: Shape = Shape::Map(&Shape::Any);
const EXPECTED_MARKS: Shape = Shape::List(&Shape::Table(&[NAME, MARK_COUNT, ABOUT]));
const EXPECTED_NOTES: Shape = Shape::List(&Shape::Table(&[NAME, VALUE, ABOUT]));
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

const EXPECT: TomlKey = TomlKey::optional(
    "expect",
    Shape::Open(EXPECTED_TABLE, &Shape::Table(EXPECTED_PLAYER)),
    "What holds at the end, for the table and for each player by id.",
);

/// A step that is a check, read as a TOML document.
pub(super) const EXPECT_STEP: Shape = Shape::Table(&[EXPECT]);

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

pub(super) const SCENARIO_FILE: Shape = Shape::Table(&[TomlKey::optional(
    "scenario",
    Shape::List(&Shape::Table(SCENARIO)),
    "One test each.",
)]);

/// The JSON Schema of scenario files.
pub fn json_schema() -> serde_json::Value {
    SCENARIO_FILE.json_schema("sgs scenario file")
}
