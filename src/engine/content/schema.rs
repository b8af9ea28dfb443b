//! Every table and key of a data file.
//!
//! The last argument of each key is its description in the JSON Schema, which editors show.

use super::{Beneficiary, CardType, Element, Gender, MAX_DECK_CARDS, Shape, TomlKey};
use crate::base::MAX_SEATS;

// Keys that several tables have.
const NAME: TomlKey =
    TomlKey::optional("name", Shape::Text, "What players see; the id if left out.");
const TEXT: TomlKey = TomlKey::optional(
    "text",
    Shape::Text,
    "The rule as players read it. `{param}` shows that param's value.",
);
const OVERRIDE: TomlKey = TomlKey::optional(
    "override",
    Shape::Bool,
    "Patch the keys given in another pack's definition.",
);
const PARAMS: TomlKey = TomlKey::optional(
    "params",
    Shape::Map(&Shape::Param),
    "Values that the script reads from `params`.",
);
const HINTS: TomlKey = TomlKey::optional(
    "hints",
    Shape::Table(&[
        TomlKey::optional(
            "keep",
            Shape::Number(0.0, 10.0),
            "How much a card is worth keeping in hand.",
        ),
        TomlKey::optional(
            "bonus",
            Shape::Number(-10.0, 10.0),
            "Added to what using it is thought to gain, in cards.",
        ),
    ]),
    "Optional advice for bots.",
);

const PACK: &[TomlKey] = &[
    TomlKey::required(
        "id",
        Shape::Id,
        "The first part of the full id of everything in the pack.",
    ),
    NAME,
    TomlKey::required(
        "version",
        Shape::String,
        "The pack's own version, such as \"0.1.0\".",
    ),
    TomlKey::required(
        "api",
        Shape::Integer(1, i64::MAX),
        "The version of the modding API that the pack is written for.",
    ),
    TomlKey::optional(
        "requires",
        Shape::List(&Shape::Id),
        "Packs that load first, and whose ids and scripts it may use.",
    ),
];

const GENERAL: &[TomlKey] = &[
    NAME,
    TomlKey::optional(
        "kingdom",
        Shape::Either(&[Shape::String, Shape::STRINGS]),
        "The id or name of a `[kingdom.ID]`, or a list for the player to choose from.",
    ),
    TomlKey::required(
        "gender",
        Shape::keyword::<Gender>(),
        "The general's gender.",
    ),
    TomlKey::required("hp", Shape::Integer(1, 99), "The starting hp."),
    TomlKey::optional("max_hp", Shape::Integer(1, 99), "Max hp; `hp` if left out."),
    TomlKey::optional("shield", Shape::Integer(0, 99), "The starting shield."),
    TomlKey::optional("title", Shape::Text, "The epithet shown beside the name."),
    TomlKey::optional("designer", Shape::Text, "Who designed the general."),
    TomlKey::optional("illustrator", Shape::Text, "Who drew the picture."),
    TomlKey::optional(
        "skills",
        Shape::STRINGS,
        "Ids of skills that scripts define.",
    ),
    TomlKey::optional(
        "companions",
        Shape::STRINGS,
        "The generals that it makes a pair with. Even an empty list lets it play in Hegemony.",
    ),
    TomlKey::optional("hidden", Shape::Bool, "Plays only when named."),
    TomlKey::optional(
        "image",
        Shape::String,
        "A PNG, JPEG, WebP or GIF file for the browser, from the mod's folder.",
    ),
    OVERRIDE,
];

const SKILL: &[TomlKey] = &[
    NAME,
    TEXT,
    TomlKey::optional(
        "draft",
        Shape::Bool,
        "Only a text so far: it has no script, and does nothing.",
    ),
    PARAMS,
    HINTS,
    OVERRIDE,
];

const CARD: &[TomlKey] = &[
    NAME,
    TEXT,
    TomlKey::required("type", Shape::keyword::<CardType>(), "The type of card."),
    TomlKey::optional(
        "family",
        Shape::String,
        "The card that this one is a kind of, and behaves as if it has no script.",
    ),
    TomlKey::optional(
        "element",
        Shape::keyword::<Element>(),
        "The element of the damage that it deals.",
    ),
    TomlKey::optional(
        "range",
        Shape::Integer(0, 99),
        "A weapon's attack range; 1 if left out.",
    ),
    TomlKey::optional(
        "distance",
        Shape::Integer(0, 99),
        "The distance that a horse adds or takes away; 1 if left out.",
    ),
    TomlKey::optional(
        "pile",
        Shape::String,
        "One of `[marks]`: the pile that lies under this equipment, and goes where it goes.",
    ),
    TomlKey::optional(
        "offsets",
        Shape::STRINGS,
        "The card families and types that it is used against.",
    ),
    TomlKey::optional(
        "offsets_for",
        Shape::keyword::<Beneficiary>(),
        "Whom it may protect; \"self\" if left out.",
    ),
    TomlKey::optional(
        "rescues",
        Shape::keyword::<Beneficiary>(),
        "Whom it may save from dying.",
    ),
    TomlKey::optional("recastable", Shape::Bool, "Whether it may be recast."),
    TomlKey::optional(
        "damaging",
        Shape::Bool,
        "Whether skills count it as a card that deals damage; by default as its family's head does.",
    ),
    PARAMS,
    HINTS,
    OVERRIDE,
];

const DECK: &[TomlKey] = &[
    NAME,
    TomlKey::optional(
        "extends",
        Shape::STRINGS,
        "Decks whose cards it starts with.",
    ),
    TomlKey::optional(
        "remove",
        Shape::STRINGS,
        "Cards to take out of those: every copy that matches `NAME [SUIT] [RANK]`.",
    ),
    TomlKey::optional(
        "cards",
        Shape::STRINGS,
        "Cards to add, as `NAME SUIT RANK` or `3 x NAME SUIT RANK`.",
    ),
    TomlKey::optional(
        "count",
        Shape::Map(&Shape::Integer(0, MAX_DECK_CARDS as i64)),
        "How many of a card the deck ends up with, reached by dropping or repeating its copies \
         evenly.",
    ),
    OVERRIDE,
];

const KINGDOM: &[TomlKey] = &[
    NAME,
    TomlKey::optional("color", Shape::String, "As `#rrggbb`; grey if left out."),
    TomlKey::optional(
        "becomes",
        Shape::STRINGS,
        "Its generals count as the one of these kingdoms that their player picks.",
    ),
    OVERRIDE,
];

const ROLE: &[TomlKey] = &[
    NAME,
    TomlKey::optional(
        "side",
        Shape::Id,
        "Roles of one side are allies; the role's own id if left out.",
    ),
    TomlKey::optional("open", Shape::Bool, "Known to everyone from the start."),
    TomlKey::optional(
        "leader",
        Shape::Bool,
        "Takes the first turn and may use lord skills.",
    ),
    TomlKey::optional(
        "alone",
        Shape::Bool,
        "Each player with this role plays only for themselves.",
    ),
];

const MIN_GENERALS_PER_PLAYER: TomlKey = TomlKey::optional(
    "min_generals_per_player",
    Shape::Integer(0, 99),
    "A pool with fewer different generals for each player is refused.",
);

const MODE: &[TomlKey] = &[
    NAME,
    TEXT,
    TomlKey::optional(
        "players",
        Shape::Integer(2, MAX_SEATS as i64),
        "How many play, unless the table says.",
    ),
    TomlKey::optional(
        "deck",
        Shape::String,
        "The deck, unless the table names one.",
    ),
    TomlKey::optional(
        "packs",
        Shape::List(&Shape::Id),
        "Whose generals are in the pool beside those of mods, unless the table says.",
    ),
    TomlKey::optional(
        "generals",
        Shape::STRINGS,
        "Exactly this pool, in place of `packs`.",
    ),
    TomlKey::optional(
        "generals_with",
        Shape::String,
        "A key of `[general.ID]`: only generals that have it are in the pool.",
    ),
    TomlKey::optional(
        "exclusive",
        Shape::Bool,
        "Keeps the generals of the mode's own pack out of other modes.",
    ),
    TomlKey::optional(
        "min_generals",
        Shape::Integer(0, 999),
        "A pool with fewer different generals is refused.",
    ),
    MIN_GENERALS_PER_PLAYER,
    TomlKey::optional(
        "roles",
        Shape::Map(&Shape::Table(ROLE)),
        "The roles by id; none if everyone plays alone.",
    ),
    TomlKey::optional(
        "tables",
        Shape::Map(&Shape::STRINGS),
        "For each number of players, the roles that are dealt.",
    ),
    TomlKey::optional(
        "shuffle_roles",
        Shape::Bool,
        "Deal roles at random (the default), or by seat as listed.",
    ),
    TomlKey::optional(
        "lord_skills",
        Shape::Bool,
        "Whether lord skills work for the roles that lead, as they do by default.",
    ),
    TomlKey::optional(
        "kingdom_sides",
        Shape::Bool,
        "A player with no role is on the side of their kingdom.",
    ),
    TomlKey::optional(
        "lone_kingdoms",
        Shape::STRINGS,
        "With `kingdom_sides`: each player of these kingdoms plays only for themselves.",
    ),
    PARAMS,
    OVERRIDE,
];

const OPTION_CHOICE: &[TomlKey] = &[
    NAME,
    TomlKey::optional(
        "deck",
        Shape::String,
        "The deck that it brings, in place of the mode's.",
    ),
];

const OPTION_BOUND: Shape = Shape::Integer(0, 9999);

const OPTION: &[TomlKey] = &[
    NAME,
    TEXT,
    TomlKey::optional(
        "modes",
        Shape::STRINGS,
        "The modes that offer it; all if left out.",
    ),
    TomlKey::optional("max", OPTION_BOUND, "Makes it a number, of at most this."),
    TomlKey::optional("min", OPTION_BOUND, "The least number; 0 if left out."),
    TomlKey::optional(
        "choices",
        Shape::Map(&Shape::Table(OPTION_CHOICE)),
        "Makes it one of these, by id. With the choice `off` its script doesn't work.",
    ),
    TomlKey::optional(
        "default",
        Shape::OPTION_VALUE,
        "Its value unless the table sets it: false, `min` or the first choice if left out.",
    ),
    MIN_GENERALS_PER_PLAYER,
    PARAMS,
    OVERRIDE,
];

/// What a bomb, the rocket or a spring may multiply the stake by.
const MULTIPLIER: Shape = Shape::Integer(1, 10);

const KICKERS: &[TomlKey] = &[
    TomlKey::optional(
        "copies",
        Shape::Integer(1, 3),
        "How many single kickers of one play may share a rank.",
    ),
    TomlKey::optional(
        "jokers",
        Shape::Integer(0, 2),
        "How many jokers may be kickers in one play.",
    ),
    TomlKey::optional(
        "four_with_singles",
        Shape::Bool,
        "Whether four of a rank may carry two cards.",
    ),
    TomlKey::optional(
        "four_with_pairs",
        Shape::Bool,
        "Whether four of a rank may carry two pairs.",
    ),
    OVERRIDE,
];

const MULTIPLIERS: &[TomlKey] = &[
    TomlKey::optional(
        "bomb",
        MULTIPLIER,
        "What each bomb multiplies the stake by.",
    ),
    TomlKey::optional(
        "rocket",
        MULTIPLIER,
        "What the rocket multiplies the stake by.",
    ),
    TomlKey::optional(
        "spring",
        MULTIPLIER,
        "What a spring multiplies the stake by.",
    ),
    OVERRIDE,
];

const DOUDIZHU: &[TomlKey] = &[
    TomlKey::optional(
        "kickers",
        Shape::Table(KICKERS),
        "What trios, planes and fours may carry.",
    ),
    TomlKey::optional(
        "multipliers",
        Shape::Table(MULTIPLIERS),
        "What raises the score of a deal.",
    ),
];

/// A whole file in `data/`.
pub(super) const DATA_FILE: Shape = Shape::Table(&[
    TomlKey::optional(
        "pack",
        Shape::Table(PACK),
        "Declares the pack. Only in pack.toml.",
    ),
    TomlKey::optional(
        "general",
        Shape::Map(&Shape::Table(GENERAL)),
        "Generals by id.",
    ),
    TomlKey::optional(
        "skill",
        Shape::Map(&Shape::Table(SKILL)),
        "Names, rule texts and params of skills, by id.",
    ),
    TomlKey::optional(
        "card",
        Shape::Map(&Shape::Table(CARD)),
        "Kinds of card by id.",
    ),
    TomlKey::optional("deck", Shape::Map(&Shape::Table(DECK)), "Decks by id."),
    TomlKey::optional(
        "kingdom",
        Shape::Map(&Shape::Table(KINGDOM)),
        "Kingdoms by id, common to all packs.",
    ),
    TomlKey::optional("mode", Shape::Map(&Shape::Table(MODE)), "Game modes by id."),
    TomlKey::optional(
        "option",
        Shape::Map(&Shape::Table(OPTION)),
        "Options that a table can be set up with, by id.",
    ),
    TomlKey::optional(
        "marks",
        Shape::Map(&Shape::Text),
        "Names of marks and piles, by id.",
    ),
    TomlKey::optional(
        "terms",
        Shape::Map(&Shape::Text),
        "The words for options and prompts, by id.",
    ),
    TomlKey::optional(
        "doudizhu",
        Shape::Table(DOUDIZHU),
        "The house rules of Dou Dizhu.",
    ),
]);

pub(super) fn general_keys() -> Vec<&'static str> {
    GENERAL.iter().map(|key| key.name).collect()
}

/// The JSON Schema of the files in `data/`.
pub fn json_schema() -> serde_json::Value {
    DATA_FILE.json_schema("sgs data file")
}
