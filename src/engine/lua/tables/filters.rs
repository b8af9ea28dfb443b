//! The tables that describe cards and events.

use super::table_type::{LuaKey, TableType};

pub static PATTERN: TableType = TableType {
    name: "PatternTable",
    doc: "Describes cards. Where only names matter, a name or a list of names will do.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "name",
            lua_type: "string|string[]",
            doc: "A card, or a family such as `slash`.",
        },
        LuaKey {
            name: "type",
            lua_type: "CardTypes",
            doc: "`trick` leaves out delayed tricks; `equipment` and `horse` are groups.",
        },
        LuaKey {
            name: "element",
            lua_type: "Element|Element[]",
            doc: "The element of the card's damage.",
        },
        LuaKey {
            name: "damaging",
            lua_type: "boolean",
            doc: "Whether it counts as a card that deals damage, as in TOML.",
        },
        LuaKey {
            name: "suit",
            lua_type: "Suit|Suit[]",
            doc: "Its suit.",
        },
        LuaKey {
            name: "color",
            lua_type: "Color",
            doc: "Its colour.",
        },
        LuaKey {
            name: "rank",
            lua_type: "integer|integer[]",
            doc: "Its rank, from 1 to 13.",
        },
        LuaKey {
            name: "zone",
            lua_type: "Zones",
            doc: "Where all its physical cards are now.",
        },
        LuaKey {
            name: "via",
            lua_type: "string|Skill",
            doc: "The skill that made, changed or supplied it.",
        },
        LuaKey {
            name: "converted",
            lua_type: "boolean",
            doc: "Whether a skill made it.",
        },
        LuaKey {
            name: "face_up",
            lua_type: "boolean",
            doc: "Whether it lies face up in a hand.",
        },
    ],
};

pub static TIME_FILTER: TableType = TableType {
    name: "TimeFilter",
    doc: "When an effect works.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "phase",
            lua_type: "Phase|Phase[]",
            doc: "The phase that the event is about, or else the current one, whoever's it is.",
        },
        LuaKey {
            name: "my_turn",
            lua_type: "boolean",
            doc: "Only in, or only outside, the owner's turn.",
        },
    ],
};

pub static FILTER: TableType = TableType {
    name: "Filter",
    doc: "Describes events.",
    includes: &[&TIME_FILTER],
    keys: &[
        LuaKey {
            name: "whose",
            lua_type: "Whose",
            doc: "Whose events count; `own` by default.",
        },
        LuaKey {
            name: "card",
            lua_type: "Pattern",
            doc: "The event's card, or one that moves.",
        },
        LuaKey {
            name: "skill",
            lua_type: "string|Skill",
            doc: "The skill that causes the event, or that it is about.",
        },
        LuaKey {
            name: "name",
            lua_type: "string",
            doc: "The mark, attribute, option, state of a skill or custom event.",
        },
        LuaKey {
            name: "element",
            lua_type: "Element|Element[]",
            doc: "The element of a damage.",
        },
        LuaKey {
            name: "direct",
            lua_type: "boolean",
            doc: "Whether a damage is a card's, to its own target, and not passed on.",
        },
        LuaKey {
            name: "reason",
            lua_type: "string|string[]",
            doc: "Why cards move, or why hp changes.",
        },
        LuaKey {
            name: "lost",
            lua_type: "Zones|true",
            doc: "The player loses a card from these zones; `true` is hand and equipment, and so \
                  leaves out equipping a hand card.",
        },
        LuaKey {
            name: "gained",
            lua_type: "Zones|true",
            doc: "The player gains a card in these zones.",
        },
        LuaKey {
            name: "discarded",
            lua_type: "Zones|true",
            doc: "A card of the player's is discarded from these zones.",
        },
        LuaKey {
            name: "entering",
            lua_type: "Zones",
            doc: "A card goes to such a zone, whoever's it is.",
        },
    ],
};

pub static HISTORY: TableType = TableType {
    name: "HistoryFilter",
    doc: "Describes past events.",
    includes: &[&FILTER],
    keys: &[LuaKey {
        name: "within",
        lua_type: "Window",
        doc: "The current `phase`, `turn` (the default) or `round`, or the `game`.",
    }],
};
