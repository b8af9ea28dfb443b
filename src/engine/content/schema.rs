//! Every table and key of a data file.

use super::{Beneficiary, CardType, Element, Gender, Key, MAX_DECK_CARDS, Shape};

const NAME: Key = Key::optional("name", Shape::Text, "What players see; the id if left out.");
const TEXT: Key =
    Key::optional("text", Shape::Text, "The rule as players read it. `{param}` shows that param's value.");
const OVERRIDE: Key = Key::optional("override", Shape::Bool, "Patch the keys given in another pack's definition.");
const PARAMS: Key = Key::optional("params", Shape::Map(&Shape::Param), "Values that the script reads from `params`.");
const HINTS: Key = Key::optional(
    "hints",
    Shape::Table(&[
        Key::optional("keep", Shape::Number(0.0, 10.0), "How much a card is worth keeping in hand."),
        Key::optional("bonus", Shape::Number(-10.0, 10.0), "Added to what using it is thought to gain, in cards."),
    ]),
    "Optional advice for bots.",
);

const PACK: &[Key] = &[
    Key::required("id", Shape::Id, "The first part of the full id of everything in the pack."),
    NAME,
    Key::required("version", Shape::String, "The pack's own version, such as \"0.1.0\"."),
    Key::required("api", Shape::Integer(1, i64::MAX), "The version of the modding API that the pack is written for."),
    Key::optional("requires", Shape::List(&Shape::Id), "Packs that load first, and whose ids and scripts it may use."),
];

const GENERAL: &[Key] = &[
    NAME,
    Key::optional("kingdom", Shape::String, "The id of a `[kingdom.ID]`; none if left out."),
    Key::required("gender", Shape::keyword::<Gender>(), "The general's gender."),
    Key::required("hp", Shape::Integer(1, 99), "Max hp."),
    Key::optional("skills", Shape::STRINGS, "Ids of skills that scripts define."),
    Key::optional("hidden", Shape::Bool, "Plays only when named."),
    Key::optional("image", Shape::String, "A PNG, JPEG, WebP or GIF file for the browser, from the mod's folder."),
    OVERRIDE,
];

const SKILL: &[Key] = &[NAME, TEXT, PARAMS, HINTS, OVERRIDE];

const CARD: &[Key] = &[
    NAME,
    TEXT,
    Key::required("type", Shape::keyword::<CardType>(), "The type of card."),
    Key::optional("family", Shape::String, "The card that this one is a kind of, and behaves as if it has no script."),
    Key::optional("element", Shape::keyword::<Element>(), "The element of the damage that it deals."),
    Key::optional("range", Shape::Integer(0, 99), "A weapon's attack range; 1 if left out."),
    Key::optional("distance", Shape::Integer(0, 99), "The distance that a horse adds or takes away; 1 if left out."),
    Key::optional("offsets", Shape::STRINGS, "The card families and types that it is used against."),
    Key::optional("offsets_for", Shape::keyword::<Beneficiary>(), "Whom it may protect; \"self\" if left out."),
    Key::optional("rescues", Shape::keyword::<Beneficiary>(), "Whom it may save from dying."),
    Key::optional("recastable", Shape::Bool, "Whether it may be recast."),
    PARAMS,
    HINTS,
    OVERRIDE,
];

const DECK: &[Key] = &[
    NAME,
    Key::optional("extends", Shape::STRINGS, "Decks whose cards it starts with."),
    Key::optional(
        "remove",
        Shape::STRINGS,
        "Cards to take out of those: every copy that matches `NAME [SUIT] [RANK]`.",
    ),
    Key::optional("cards", Shape::STRINGS, "Cards to add, as `NAME SUIT RANK` or `3 x NAME SUIT RANK`."),
    Key::optional(
        "count",
        Shape::Map(&Shape::Integer(0, MAX_DECK_CARDS as i64)),
        "How many of a card the deck ends up with, reached by dropping or repeating its copies evenly.",
    ),
    OVERRIDE,
];

const KINGDOM: &[Key] = &[
    NAME,
    Key::optional("color", Shape::String, "As `#rrggbb`; grey if left out."),
    Key::optional(
        "becomes",
        Shape::STRINGS,
        "Its generals count as the one of these kingdoms that their player picks.",
    ),
    OVERRIDE,
];

const ROLE: &[Key] = &[
    NAME,
    Key::optional("side", Shape::Id, "Roles of one side are allies; the role's own id if left out."),
    Key::optional("open", Shape::Bool, "Known to everyone from the start."),
    Key::optional("leader", Shape::Bool, "Takes the first turn and may use lord skills."),
    Key::optional("alone", Shape::Bool, "Each player with this role plays only for themselves."),
];

const MODE: &[Key] = &[
    NAME,
    TEXT,
    Key::optional("roles", Shape::Map(&Shape::Table(ROLE)), "The roles by id; none if everyone plays alone."),
    Key::optional("tables", Shape::Map(&Shape::STRINGS), "For each number of players, the roles that are dealt."),
    Key::optional("shuffle_roles", Shape::Bool, "Deal roles at random (the default), or by seat as listed."),
    PARAMS,
    OVERRIDE,
];

const MULTIPLIER: Shape = Shape::Integer(1, 10);

const KICKERS: &[Key] = &[
    Key::optional("copies", Shape::Integer(1, 3), "How many single kickers of one play may share a rank."),
    Key::optional("jokers", Shape::Integer(0, 2), "How many jokers may be kickers in one play."),
    Key::optional("four_with_singles", Shape::Bool, "Whether four of a rank may carry two cards."),
    Key::optional("four_with_pairs", Shape::Bool, "Whether four of a rank may carry two pairs."),
    OVERRIDE,
];

const MULTIPLIERS: &[Key] = &[
    Key::optional("bomb", MULTIPLIER, "What each bomb multiplies the stake by."),
    Key::optional("rocket", MULTIPLIER, "What the rocket multiplies the stake by."),
    Key::optional("spring", MULTIPLIER, "What a spring multiplies the stake by."),
    OVERRIDE,
];

const DOUDIZHU: &[Key] = &[
    Key::optional("kickers", Shape::Table(KICKERS), "What trios, planes and fours may carry."),
    Key::optional("multipliers", Shape::Table(MULTIPLIERS), "What raises the score of a deal."),
];

pub(super) const DATA_FILE: Shape = Shape::Table(&[
    Key::optional("pack", Shape::Table(PACK), "Declares the pack. Only in pack.toml."),
    Key::optional("general", Shape::Map(&Shape::Table(GENERAL)), "Generals by id."),
    Key::optional("skill", Shape::Map(&Shape::Table(SKILL)), "Names, rule texts and params of skills, by id."),
    Key::optional("card", Shape::Map(&Shape::Table(CARD)), "Kinds of card by id."),
    Key::optional("deck", Shape::Map(&Shape::Table(DECK)), "Decks by id."),
    Key::optional("kingdom", Shape::Map(&Shape::Table(KINGDOM)), "Kingdoms by id, common to all packs."),
    Key::optional("mode", Shape::Map(&Shape::Table(MODE)), "Game modes by id."),
    Key::optional("marks", Shape::Map(&Shape::Text), "Names of marks and piles, by id."),
    Key::optional("terms", Shape::Map(&Shape::Text), "The words for options and prompts, by id."),
    Key::optional("doudizhu", Shape::Table(DOUDIZHU), "The house rules of Dou Dizhu."),
]);

/// The JSON Schema of the files in `data/`.
pub fn json_schema() -> serde_json::Value {
    DATA_FILE.json_schema("sgs data file")
}
