//! The tables that declare cards, modes and table options.

use super::selections::TARGETS;
use super::table_type::{LuaKey, TableType};

pub static CARD_TARGETS: TableType = TableType {
    name: "CardTargets",
    doc: "Whom a card is used on. `\"self\"` and `\"all\"` alone are short for `auto`.",
    includes: &[&TARGETS],
    keys: &[LuaKey {
        name: "auto",
        lua_type: "\"self\"|\"all\"",
        doc: "No one is picked: it targets its user, or everyone who is legal.",
    }],
};

pub static CARD_SPEC: TableType = TableType {
    name: "CardSpec",
    doc: "What a card does. For a delayed trick, `me` is its holder.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "targets",
            lua_type: "CardTargets|string|integer",
            doc: "Left out for a card that only answers something.",
        },
        LuaKey {
            name: "victim",
            lua_type: "fun(me: Player, victim: Player, choice: Choice): any",
            doc: "A second player is named after the target, and is not a target.",
        },
        LuaKey {
            name: "limit",
            lua_type: "Window|Limit",
            doc: "How often its family may be used at will.",
        },
        LuaKey {
            name: "declared",
            lua_type: "fun(me: Player, use: UseEvent)",
            doc: "Runs before `card_used`, for what its user announces with it.",
        },
        LuaKey {
            name: "prepare",
            lua_type: "fun(me: Player, use: UseEvent)",
            doc: "Runs once its targets are final.",
        },
        LuaKey {
            name: "affects",
            lua_type: "fun(me: Player, target: Player): any",
            doc: "If this fails, it is ineffective on that target.",
        },
        LuaKey {
            name: "effect",
            lua_type: "fun(me: Player, aim: AimEvent)",
            doc: "Its effect on one target.",
        },
        LuaKey {
            name: "missed",
            lua_type: "fun(me: Player, aim: AimEvent)",
            doc: "Runs instead if it is offset or ineffective.",
        },
        LuaKey {
            name: "finish",
            lua_type: "fun(me: Player, use: UseEvent)",
            doc: "Runs after its last target, before `card_finished`.",
        },
        LuaKey {
            name: "override",
            lua_type: "boolean",
            doc: "Replaces the behaviour of a card of a bundled or required pack.",
        },
    ],
};

pub static OPTION_SPEC: TableType = TableType {
    name: "OptionSpec",
    doc: "What a table option replaces.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "choose_generals",
            lua_type: "fun()",
            doc: "Runs in place of the mode's, while the option is on.",
        },
        LuaKey {
            name: "override",
            lua_type: "boolean",
            doc: "Replaces the script of an option of a bundled or required pack.",
        },
    ],
};

pub static MODE_SPEC: TableType = TableType {
    name: "ModeSpec",
    doc: "How a mode begins and ends.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "winners",
            lua_type: "fun(): Player[]?",
            doc: "Called after each death: the winners, an empty list for a draw, or nil to play \
                  on.",
        },
        LuaKey {
            name: "next_player",
            lua_type: "fun(last: Player?): Player?",
            doc: "Replaces the lap of the table: who has the next normal turn, or nil to end the \
                  round. `last` had the one before, in this round or the last. It may ask \
                  questions.",
        },
        LuaKey {
            name: "score",
            lua_type: "fun(player: Player, has_won: boolean): integer",
            doc: "A player's score, once somebody has won.",
        },
        LuaKey {
            name: "kingdom_on_reveal",
            lua_type: "fun(player: Player): string?",
            doc: "The kingdom that a player who has none would get by revealing a general now. \
                  Their hidden skills are tested with it.",
        },
        LuaKey {
            name: "choose_generals",
            lua_type: "fun()",
            doc: "Calls `game:offer_generals`; by default everyone picks one of three.",
        },
        LuaKey {
            name: "opening",
            lua_type: "fun()",
            doc: "In place of `choose_generals`: bids and drafts, before which nobody has a \
                  general. Whoever has none afterwards is seated with their pile `starting`.",
        },
        LuaKey {
            name: "deals_evenly",
            lua_type: "boolean",
            doc: "In statistics every player is dealt a general from the whole pool, whatever \
                  they would be offered.",
        },
        LuaKey {
            name: "stacks_skills",
            lua_type: "boolean",
            doc: "The modifiers and triggers of a skill that both of a player's generals have count twice.",
        },
        LuaKey {
            name: "could_have",
            lua_type: "fun(player: Player, main: string, deputy: string): boolean?",
            doc: "Whether these generals agree with all that is public of a player. Bots guess hidden generals by it.",
        },
        LuaKey {
            name: "override",
            lua_type: "boolean",
            doc: "Replaces a mode of a bundled or required pack.",
        },
    ],
};
