//! The options of the methods that work on piles of generals.

use super::table_type::{LuaKey, TableType};

pub static GENERAL_PILE_OPTIONS: TableType = TableType {
    name: "GeneralPileOptions",
    doc: "Options of putting generals in a pile.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "visible",
            lua_type: "Viewers|fun(player: Player): Viewers",
            doc: "Who sees them beside the pile's own player, whom a function gets.",
        },
        LuaKey {
            name: "keep",
            lua_type: "boolean",
            doc: "The pile outlasts the opening, as `reserves` always does.",
        },
    ],
};

pub static GENERAL_DEAL: TableType = TableType {
    name: "GeneralDeal",
    doc: "Options of dealing generals.",
    includes: &[&GENERAL_PILE_OPTIONS],
    keys: &[
        LuaKey {
            name: "players",
            lua_type: "Player|Player[]",
            doc: "Deals to a pile of each of these, and not to the game's.",
        },
        LuaKey {
            name: "where",
            lua_type: "fun(general: string): boolean?",
            doc: "Which generals may be dealt.",
        },
    ],
};

pub static GENERAL_PICK: TableType = TableType {
    name: "GeneralPick",
    doc: "A pick of one general for each of some players.",
    includes: &[&GENERAL_PILE_OPTIONS],
    keys: &[
        LuaKey {
            name: "from",
            lua_type: "string",
            doc: "The picker's own pile that it is from.",
        },
        LuaKey {
            name: "from_game",
            lua_type: "string",
            doc: "Or the game's pile, from which one player picks at a time.",
        },
        LuaKey {
            name: "to",
            lua_type: "string",
            doc: "The player's pile that it goes to; `starting` by default.",
        },
        LuaKey {
            name: "by",
            lua_type: "Player|fun(player: Player): Player",
            doc: "Who picks for the player, if another does.",
        },
        LuaKey {
            name: "where",
            lua_type: "fun(general: string, player: Player): boolean?",
            doc: "Which generals may be picked. If the pile has none, an opening gives one from \
                  the pool.",
        },
        LuaKey {
            name: "secret",
            lua_type: "boolean",
            doc: "Those who saw the pile don't learn the pick, so it turns face-down to them.",
        },
        LuaKey {
            name: "prompt",
            lua_type: "string",
            doc: "A term to show in place of the usual words.",
        },
    ],
};
