//! The keys and shapes that setting up and checking have in common.

use crate::engine::content::{Gender, Shape, TomlKey};
use crate::engine::rules::limits;
use crate::engine::state::{GeneralPosition, SkillState};

pub(super) const AMOUNT: i64 = limits::AMOUNT as i64;
pub(super) const COUNT: Shape = Shape::Integer(0, AMOUNT);

// These keys mean the same when a player is set up and when a player is checked.
pub(super) const GENERAL: TomlKey = TomlKey::optional(
    "general",
    Shape::String,
    "The player's general; `soldier` by default.",
);
pub(super) const DEPUTY: TomlKey =
    TomlKey::optional("deputy", Shape::String, "The player's second general.");
pub(super) const POSITIONS: Shape = Shape::List(&Shape::keyword::<GeneralPosition>());
pub(super) const HIDDEN: TomlKey = TomlKey::optional(
    "hidden",
    POSITIONS,
    "Which of the player's generals are hidden.",
);
pub(super) const STRUCK: TomlKey = TomlKey::optional(
    "struck",
    POSITIONS,
    "The generals whose skills the player has lost for good.",
);
pub(super) const ROLE: TomlKey = TomlKey::optional(
    "role",
    Shape::String,
    "One of the mode's roles, such as \"lord\".",
);
pub(super) const KINGDOM: TomlKey = TomlKey::optional(
    "kingdom",
    Shape::String,
    "The kingdom that the player counts as, or \"none\".",
);
pub(super) const GENDER: TomlKey = TomlKey::optional(
    "gender",
    Shape::keyword::<Gender>(),
    "The gender that the player counts as.",
);
pub(super) const ALIVE: TomlKey =
    TomlKey::optional("alive", Shape::Bool, "Whether the player is alive.");
pub(super) const HP: TomlKey =
    TomlKey::optional("hp", Shape::Integer(-AMOUNT, AMOUNT), "Current hp.");
pub(super) const SHIELD: TomlKey = TomlKey::optional("shield", COUNT, "Points of shield.");
pub(super) const HAND: TomlKey = TomlKey::optional(
    "hand",
    Shape::STRINGS,
    "Hand cards, each as `NAME [SUIT] [RANK]`.",
);
pub(super) const EQUIPMENT: TomlKey =
    TomlKey::optional("equipment", Shape::STRINGS, "Equipped cards.");
pub(super) const DELAYED: TomlKey = TomlKey::optional(
    "delayed",
    Shape::STRINGS,
    "Delayed tricks in the judgement zone, oldest first.",
);
pub(super) const CHAINED: TomlKey =
    TomlKey::optional("chained", Shape::Bool, "Whether the player is chained.");
pub(super) const FACE_DOWN: TomlKey = TomlKey::optional(
    "face_down",
    Shape::Bool,
    "Whether the player is turned over.",
);
pub(super) const PILES: TomlKey = TomlKey::optional(
    "piles",
    Shape::Map(&Shape::STRINGS),
    "The cards of each pile, by name.",
);
pub(super) const HIDDEN_PILES: TomlKey = TomlKey::optional(
    "hidden_piles",
    Shape::STRINGS,
    "The names of those `piles` whose cards nobody sees.",
);
pub(super) const FACE_UP: TomlKey = TomlKey::optional(
    "face_up",
    Shape::STRINGS,
    "Those of the hand cards that lie face up.",
);
pub(super) const SKILL_STATES: TomlKey = TomlKey::optional(
    "skill_states",
    Shape::Map(&Shape::keyword::<SkillState>()),
    "The state of each switch and mission that is listed.",
);
pub(super) const RESERVES: TomlKey = TomlKey::optional(
    "reserves",
    Shape::STRINGS,
    "The generals still to enter, in order.",
);
pub(super) const SLOTS: TomlKey = TomlKey::optional(
    "slots",
    Shape::Map(&Shape::Integer(0, limits::CARDS_IN_SLOT as i64)),
    "How many cards fit in each equipment slot that is listed.",
);
pub(super) const CHARGE: TomlKey = TomlKey::optional("charge", COUNT, "Charge points.");
pub(super) const MAX_CHARGE: TomlKey =
    TomlKey::optional("max_charge", COUNT, "The maximum of charge points.");

// The parts of marks, notes, lent skills and armed effects.
pub(super) const NAME: TomlKey = TomlKey::required("name", Shape::String, "Its name in scripts.");
pub(super) const VALUE: TomlKey = TomlKey::required(
    "value",
    Shape::Any,
    "Any value; `{ player = \"b\" }` is a player and `{ card = \"jink\" }` a card.",
);
pub(super) const ABOUT: TomlKey = TomlKey::optional(
    "about",
    Shape::String,
    "The other player, if it is kept for each pair.",
);
pub(super) const MARK_COUNT: TomlKey = TomlKey::optional("count", COUNT, "How many; 1 by default.");
pub(super) const VISIBLE: TomlKey = TomlKey::optional(
    "visible",
    Shape::Either(&[Shape::Bool, Shape::STRINGS]),
    "Who sees it: everybody, or these players. By default nobody does.",
);
pub(super) const ON_CARD: TomlKey = TomlKey::optional(
    "card",
    Shape::String,
    "The card that it is on, in place of the game.",
);
pub(super) const COPY: TomlKey = TomlKey::optional(
    "copy",
    Shape::Integer(1, AMOUNT),
    "Which of several such cards; the first by default.",
);
pub(super) const GIVER: TomlKey =
    TomlKey::optional("giver", Shape::String, "The player who gave it.");
pub(super) const LASTS: TomlKey = TomlKey::optional(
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

pub(super) const MARKS_BY_NAME: Shape = Shape::Map(&COUNT);
pub(super) const NOTES_BY_NAME: Shape = Shape::Map(&Shape::Any);
