//! The tables that declare skills and their effects.

use super::filters::{FILTER, TIME_FILTER};
use super::selections::SELECTION;
use super::table_type::{LuaKey, TableType};

const STATE: LuaKey = LuaKey {
    name: "state",
    lua_type: "SkillState|SkillState[]",
    doc: "In a switch or mission: it works only in this state. In a mission that is `open` by \
          default.",
};

pub static TAGS: TableType = TableType {
    name: "Tags",
    doc: "What kind of skill it is.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "compulsory",
            lua_type: "boolean",
            doc: "Its triggers can't be declined.",
        },
        LuaKey {
            name: "lord",
            lua_type: "boolean",
            doc: "It works only for the player whose role leads.",
        },
        LuaKey {
            name: "limited",
            lua_type: "boolean",
            doc: "Once per game.",
        },
        LuaKey {
            name: "awakening",
            lua_type: "boolean",
            doc: "Compulsory, and once per game.",
        },
        LuaKey {
            name: "switch",
            lua_type: "boolean",
            doc: "It starts at yang, and invoking it flips it.",
        },
        LuaKey {
            name: "mission",
            lua_type: "boolean",
            doc: "It works until a clause for success or failure ends it.",
        },
        LuaKey {
            name: "charge",
            lua_type: "Charge",
            doc: "It brings points and a maximum to its holder's pool of charge.",
        },
        LuaKey {
            name: "concealed",
            lua_type: "boolean",
            doc: "A general that has it starts the game concealed.",
        },
        LuaKey {
            name: "override",
            lua_type: "boolean",
            doc: "Replaces the skill with this id in a bundled or required pack.",
        },
    ],
};

pub static CHARGE: TableType = TableType {
    name: "Charge",
    doc: "What gaining a charge skill adds to the pool, and losing it takes away.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "start",
            lua_type: "integer",
            doc: "The points; 0 by default.",
        },
        LuaKey {
            name: "max",
            lua_type: "integer",
            doc: "The maximum.",
        },
    ],
};

pub static LIMIT: TableType = TableType {
    name: "Limit",
    doc: "How often. A window alone means once in it.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "count",
            lua_type: "integer",
            doc: "This many times; 1 by default.",
        },
        LuaKey {
            name: "per",
            lua_type: "Window",
            doc: "In each `phase`, `turn`, `round` or `game`.",
        },
    ],
};

pub static TARGET_LIMIT: TableType = TableType {
    name: "TargetLimit",
    doc: "How often on each player. A window alone means once in it.",
    includes: &[&LIMIT],
    keys: &[LuaKey {
        name: "of",
        lua_type: "fun(me: Player, event: any): Player?",
        doc: "In a trigger: the player whom this run counts against. With nil it is not limited.",
    }],
};

pub static COST: TableType = TableType {
    name: "Cost",
    doc: "What the engine checks and takes before an effect runs.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "hp",
            lua_type: "integer",
            doc: "Hp to lose.",
        },
        LuaKey {
            name: "mark",
            lua_type: "string",
            doc: "A mark to spend.",
        },
        LuaKey {
            name: "count",
            lua_type: "integer",
            doc: "How many of the mark; 1 by default.",
        },
        LuaKey {
            name: "charge",
            lua_type: "integer",
            doc: "Charge points to spend.",
        },
    ],
};

pub static REVEAL_AT: TableType = TableType {
    name: "RevealAt",
    doc: "A timing at which a hidden general may be revealed for an effect that comes later.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "timing",
            lua_type: "Timing",
            doc: "It is offered after all the triggers of this timing, in the events that its \
                  owner is a party to or that its `whose` admits.",
        },
        LuaKey {
            name: "when",
            lua_type: "fun(me: Player, event: any): any",
            doc: "A further condition.",
        },
    ],
};

pub static INVOKED: TableType = TableType {
    name: "Invoked",
    doc: "What triggers, active skills and conversions have in common.",
    includes: &[&SELECTION],
    keys: &[
        LuaKey {
            name: "limit",
            lua_type: "Window|Limit",
            doc: "How often each player may invoke this effect.",
        },
        LuaKey {
            name: "target_limit",
            lua_type: "Window|TargetLimit",
            doc: "How often on each player: each of the `targets`, or else whoever's event it is, or \
                  in the owner's own event the other side.",
        },
        LuaKey {
            name: "cost",
            lua_type: "Cost",
            doc: "Hp, marks or charge to pay.",
        },
        LuaKey {
            name: "prompt",
            lua_type: "string",
            doc: "A term that tells this effect from the skill's others.",
        },
        LuaKey {
            name: "once",
            lua_type: "boolean",
            doc: "In a named effect: disarm it after this has run.",
        },
        STATE,
        LuaKey {
            name: "flips",
            lua_type: "boolean",
            doc: "In a switch: whether invoking it flips the state, as a half does by default.",
        },
    ],
};

pub static TRIGGER_SPEC: TableType = TableType {
    name: "TriggerSpec",
    doc: "A trigger.",
    includes: &[&FILTER, &INVOKED],
    keys: &[
        LuaKey {
            name: "when",
            lua_type: "fun(me: Player, event: EVENT): any",
            doc: "A further condition.",
        },
        LuaKey {
            name: "run",
            lua_type: "fun(me: Player, event: EVENT, choice: Choice)",
            doc: "What it does.",
        },
        LuaKey {
            name: "yang",
            lua_type: "fun(me: Player, event: EVENT, choice: Choice)",
            doc: "In a switch, in place of `run`: what it does at yang.",
        },
        LuaKey {
            name: "yin",
            lua_type: "fun(me: Player, event: EVENT, choice: Choice)",
            doc: "In a switch, in place of `run`: what it does at yin.",
        },
        LuaKey {
            name: "success",
            lua_type: "true|fun(me: Player, event: EVENT, choice: Choice)",
            doc: "In a mission, in place of `run`: the mission succeeds, and then this runs.",
        },
        LuaKey {
            name: "failure",
            lua_type: "true|fun(me: Player, event: EVENT, choice: Choice)",
            doc: "In a mission, in place of `run`: the mission fails, and then this runs.",
        },
        LuaKey {
            name: "continues",
            lua_type: "boolean",
            doc: "With `failure`: the mission stays open.",
        },
        LuaKey {
            name: "ask",
            lua_type: "boolean|fun(me: Player, event: EVENT): Player?",
            doc: "`false` runs it unasked, `true` asks the owner, and a function names who is \
                  asked.",
        },
        LuaKey {
            name: "each",
            lua_type: "\"point\"|fun(me: Player, event: EVENT): integer",
            doc: "Triggers once for each point of the event's amount, or this many times. The count \
                  is fixed before the first run.",
        },
        LuaKey {
            name: "pay",
            lua_type: "fun(me: Player, event: EVENT, choice: Choice)",
            doc: "Runs just before `run`. If the skill reveals its general, `general_revealed` comes \
                  between the two.",
        },
        LuaKey {
            name: "reveal_at",
            lua_type: "RevealAt",
            doc: "Where it is offered while its general is hidden, in place of the usual timings.",
        },
        LuaKey {
            name: "instead",
            lua_type: "boolean",
            doc: "At `phase_start`: it takes the place of the phase's body.",
        },
        LuaKey {
            name: "reveals",
            lua_type: "Position",
            doc: "It offers to reveal this hidden general, among the player's own skills, and needs no `run`.",
        },
        LuaKey {
            name: "priority",
            lua_type: "integer",
            doc: "Higher ones go first, ahead of the usual order; 0 by default.",
        },
        LuaKey {
            name: "silent",
            lua_type: "boolean",
            doc: "Bookkeeping: unasked, unlogged, and not a use of the skill, so it takes no \
                  `limit`.",
        },
    ],
};

pub static BUTTON: TableType = TableType {
    name: "Button",
    doc: "What active skills and conversions have in common.",
    includes: &[&TIME_FILTER, &INVOKED],
    keys: &[
        LuaKey {
            name: "whose",
            lua_type: "Whose",
            doc: "Who may invoke it; `other` gives the other players a button. `choice.player` is \
                  that player.",
        },
        LuaKey {
            name: "when",
            lua_type: "fun(me: Player, user: Player): any",
            doc: "Whether it can be invoked now.",
        },
        LuaKey {
            name: "run",
            lua_type: "fun(me: Player, choice: Choice)",
            doc: "What it does; for a conversion, as the card is declared.",
        },
        LuaKey {
            name: "yang",
            lua_type: "fun(me: Player, choice: Choice)",
            doc: "In a switch, in place of `run`: what it does at yang.",
        },
        LuaKey {
            name: "yin",
            lua_type: "fun(me: Player, choice: Choice)",
            doc: "In a switch, in place of `run`: what it does at yin.",
        },
    ],
};

pub static ACTIVE_SPEC: TableType = TableType {
    name: "ActiveSpec",
    doc: "An active skill.",
    includes: &[&BUTTON],
    keys: &[LuaKey {
        name: "pay",
        lua_type: "fun(me: Player, choice: Choice)",
        doc: "Runs just before `run`. If the skill reveals its general, `general_revealed` comes \
                  between the two.",
    }],
};

pub static CONVERT_SPEC: TableType = TableType {
    name: "ConvertSpec",
    doc: "A conversion. The card is made of `cards`; without them it is virtual.",
    includes: &[&BUTTON],
    keys: &[
        LuaKey {
            name: "into",
            lua_type: "Pattern",
            doc: "The card that it makes, or several to choose from; not equipment.",
        },
        LuaKey {
            name: "attempt",
            lua_type: "fun(me: Player, need: NeedEvent)",
            doc: "Must call `need:supply`, or else the conversion fails and the question stays \
                  open.",
        },
        LuaKey {
            name: "virtual",
            lua_type: "boolean",
            doc: "The card is virtual though `cards` are selected, and `run` disposes of those.",
        },
        LuaKey {
            name: "on_owner",
            lua_type: "boolean",
            doc: "The card's first target must be the skill's owner, so it is never a response.",
        },
        LuaKey {
            name: "face_down",
            lua_type: "boolean",
            doc: "The cards lend the declared card no suit, colour or rank.",
        },
        LuaKey {
            name: "at_will",
            lua_type: "boolean",
            doc: "Only to use the card at a free moment of the play phase: not when one is asked \
                  for, and not to recast it.",
        },
    ],
};

pub static BORROW_OPTIONS: TableType = TableType {
    name: "BorrowOptions",
    doc: "Options of borrowed effects.",
    includes: &[],
    keys: &[LuaKey {
        name: "cost",
        lua_type: "Cost",
        doc: "Hp, marks or charge to pay.",
    }],
};

pub static MODIFIER_SPEC: TableType = TableType {
    name: "ModifierSpec",
    doc: "A passive modifier. Its value alone will do.",
    includes: &[&TIME_FILTER],
    keys: &[
        LuaKey {
            name: "value",
            lua_type: "number|string|fun(me: Player, query: Query): any",
            doc: "The amount or word, or a function that gives it; left out for a yes-or-no \
                  modifier.",
        },
        LuaKey {
            name: "whose",
            lua_type: "Whose",
            doc: "Whose value it changes; `own` by default.",
        },
        LuaKey {
            name: "card",
            lua_type: "Pattern",
            doc: "Only for such cards.",
        },
        LuaKey {
            name: "skill",
            lua_type: "string|Skill",
            doc: "Only for this skill.",
        },
        STATE,
        LuaKey {
            name: "when",
            lua_type: "fun(me: Player, query: Query): any",
            doc: "A further condition.",
        },
        LuaKey {
            name: "reveal_at",
            lua_type: "RevealAt",
            doc: "Where it is offered while its general is hidden, in place of the usual timings.",
        },
    ],
};
