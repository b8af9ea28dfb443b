//! The tables that say what a player selects.

use super::filters::PATTERN;
use super::table_type::{LuaKey, TableType};

pub static COUNT: TableType = TableType {
    name: "Count",
    doc: "How many are selected; one by default.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "count",
            lua_type: "integer|fun(me: Player): integer",
            doc: "Exactly this many.",
        },
        LuaKey {
            name: "min",
            lua_type: "integer",
            doc: "At least this many; 1 by default.",
        },
        LuaKey {
            name: "max",
            lua_type: "integer|fun(me: Player): integer",
            doc: "At most this many; with only `min`, any number.",
        },
    ],
};

pub static CARDS: TableType = TableType {
    name: "Cards",
    doc: "Cards to select. A number alone is their count.",
    includes: &[&COUNT, &PATTERN],
    keys: &[
        LuaKey {
            name: "from",
            lua_type: "Zones|Card[]|fun(me: Player, event: any): Card[]",
            doc: "The player's zones; hand and equipment by default. In a question it may list \
                  cards, which shows them. A function lists cards anywhere, of those that the \
                  player can see.",
        },
        LuaKey {
            name: "pile",
            lua_type: "string",
            doc: "One of the player's piles, instead of the default zones.",
        },
        LuaKey {
            name: "game_pile",
            lua_type: "string",
            doc: "One of the game's piles, instead of the default zones.",
        },
        LuaKey {
            name: "playable",
            lua_type: "boolean",
            doc: "Cards under `pile_as_hand` may stand in for hand cards, as in a retrial. By default \
                  only in a conversion's `cards`.",
        },
        LuaKey {
            name: "same",
            lua_type: "Quality",
            doc: "What the cards must have in common.",
        },
        LuaKey {
            name: "different",
            lua_type: "Quality",
            doc: "What they must all differ in.",
        },
        LuaKey {
            name: "where",
            lua_type: "fun(me: Player, card: Card, choice: Choice, event: any): any",
            doc: "Whether a card may be added to the choice so far.",
        },
    ],
};

pub static TARGETS: TableType = TableType {
    name: "Targets",
    doc: "Players to select. They are tested as though the selected cards were gone. A number \
          alone is their count.",
    includes: &[&COUNT],
    keys: &[
        LuaKey {
            name: "per_card",
            lua_type: "boolean",
            doc: "As many as the selected cards, in place of a count.",
        },
        LuaKey {
            name: "others",
            lua_type: "boolean",
            doc: "Not the player who selects.",
        },
        LuaKey {
            name: "allies",
            lua_type: "boolean",
            doc: "Only allies of the player who selects.",
        },
        LuaKey {
            name: "enemies",
            lua_type: "boolean",
            doc: "Only enemies of the player who selects.",
        },
        LuaKey {
            name: "range",
            lua_type: "integer|\"attack\"",
            doc: "At most this far away, or within attack range.",
        },
        LuaKey {
            name: "wounded",
            lua_type: "boolean",
            doc: "Only wounded players, or only unhurt ones.",
        },
        LuaKey {
            name: "gender",
            lua_type: "Gender",
            doc: "Only players of this gender.",
        },
        LuaKey {
            name: "holding",
            lua_type: "Zones",
            doc: "Only players who have a card in these zones.",
        },
        LuaKey {
            name: "among",
            lua_type: "Player[]",
            doc: "In a question: only these.",
        },
        LuaKey {
            name: "where",
            lua_type: "fun(me: Player, target: Player, choice: Choice, event: any): any",
            doc: "Whether a player may be added to the choice so far.",
        },
    ],
};

pub static SELECTION: TableType = TableType {
    name: "Selection",
    doc: "What a player selects: cards first, then targets.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "cards",
            lua_type: "Cards|integer",
            doc: "Cards that stay where they are.",
        },
        LuaKey {
            name: "discard",
            lua_type: "Cards|integer",
            doc: "Cards that the engine then discards.",
        },
        LuaKey {
            name: "targets",
            lua_type: "Targets|integer",
            doc: "Players.",
        },
        LuaKey {
            name: "valid",
            lua_type: "fun(me: Player, choice: Choice, event: any): any",
            doc: "Whether the whole choice is legal.",
        },
    ],
};
