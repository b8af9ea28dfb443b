//! The tables that handlers pass to the methods of objects.

use super::selections::{CARDS, SELECTION};
use super::table_type::{LuaKey, TableType};

pub static LASTING: TableType = TableType {
    name: "Lasting",
    doc: "How long something lasts.",
    includes: &[],
    keys: &[LuaKey {
        name: "lasts",
        lua_type: "Lasts|Event",
        doc: "`phase`, `turn`, `round`, `next_turn` (until `me`'s next turn starts or they die), \
              `use` (this card use), `skill` (until `me` loses the running skill), `role` (until \
              the holder's role changes), `game` (the default), or an event in flight.",
    }],
};

pub static MARK_OPTIONS: TableType = TableType {
    name: "MarkOptions",
    doc: "Options of a mark.",
    includes: &[&LASTING],
    keys: &[LuaKey {
        name: "about",
        lua_type: "Player",
        doc: "Keeps a separate one for this other player.",
    }],
};

pub static NOTE_OPTIONS: TableType = TableType {
    name: "NoteOptions",
    doc: "Options of a remembered value.",
    includes: &[&MARK_OPTIONS],
    keys: &[LuaKey {
        name: "visible",
        lua_type: "Viewers",
        doc: "Who sees it at the table; nobody by default.",
    }],
};

pub static ARM_OPTIONS: TableType = TableType {
    name: "ArmOptions",
    doc: "Options of a named effect.",
    includes: &[&LASTING],
    keys: &[LuaKey {
        name: "data",
        lua_type: "any",
        doc: "Plain data, which its handlers read as `effect.data`.",
    }],
};

pub static ASK_OPTIONS: TableType = TableType {
    name: "AskOptions",
    doc: "Options of any question.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "optional",
            lua_type: "boolean",
            doc: "It may be declined, which gives nil. It isn't asked if it can't be met in full.",
        },
        LuaKey {
            name: "prompt",
            lua_type: "string",
            doc: "A term to show in place of the usual words.",
        },
    ],
};

pub static CHOICE_QUESTION: TableType = TableType {
    name: "ChoiceQuestion",
    doc: "A question for cards and targets together.",
    includes: &[&SELECTION, &ASK_OPTIONS],
    keys: &[],
};

pub static CARD_QUESTION: TableType = TableType {
    name: "CardQuestion",
    doc: "A question for cards. A mandatory one for more than there are takes them all.",
    includes: &[&CARDS, &ASK_OPTIONS],
    keys: &[],
};

pub static OPTION_QUESTION: TableType = TableType {
    name: "OptionQuestion",
    doc: "Options of a choice among words.",
    includes: &[&ASK_OPTIONS],
    keys: &[
        LuaKey {
            name: "secret",
            lua_type: "boolean",
            doc: "The others don't learn the answer.",
        },
        LuaKey {
            name: "default",
            lua_type: "string|integer",
            doc: "The option that counts as chosen by a dead player, and by a scenario that has no step for it.",
        },
        EVEN_IF_DEAD,
    ],
};

const EVEN_IF_DEAD: LuaKey = LuaKey {
    name: "even_if_dead",
    lua_type: "boolean",
    doc: "It is done even for a dead player, as at their own death.",
};

pub static PICK_OPTIONS: TableType = TableType {
    name: "PickOptions",
    doc: "Options of a pick from a player's zones.",
    includes: &[&ASK_OPTIONS],
    keys: &[LuaKey {
        name: "discardable",
        lua_type: "boolean",
        doc: "The pick is to be discarded, so it leaves out the visible cards that they can't discard.",
    }],
};

pub static ARRANGE_OPTIONS: TableType = TableType {
    name: "ArrangeOptions",
    doc: "Options of arranging the draw pile.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "top_only",
            lua_type: "boolean",
            doc: "No card may go to the bottom.",
        },
        LuaKey {
            name: "bottom_only",
            lua_type: "boolean",
            doc: "Every card goes to the bottom.",
        },
    ],
};

pub static SHARE_OPTIONS: TableType = TableType {
    name: "ShareOptions",
    doc: "Options of handing cards out.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "count",
            lua_type: "integer",
            doc: "Exactly this many must be handed out, or all if there are fewer.",
        },
        LuaKey {
            name: "first",
            lua_type: "Move",
            doc: "A share that is chosen already, as on invoking. It moves with the others.",
        },
    ],
};

pub static PHASE_OPTIONS: TableType = TableType {
    name: "PhaseOptions",
    doc: "Options of an extra phase.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "unskippable",
            lua_type: "boolean",
            doc: "It has no `phase_changing`, and `skip_phase` passes over it.",
        },
        LuaKey {
            name: "at_once",
            lua_type: "boolean",
            doc: "If it is added at `turn_start`, later players' triggers of that timing wait for it.",
        },
    ],
};

pub static RANGE_OPTIONS: TableType = TableType {
    name: "RangeOptions",
    doc: "Options of a use.",
    includes: &[],
    keys: &[LuaKey {
        name: "ignore_range",
        lua_type: "boolean",
        doc: "The card has no distance limit.",
    }],
};

const PARTS: LuaKey = LuaKey {
    name: "parts",
    lua_type: "Card|Card[]",
    doc: "The physical cards of a card given by name; it is virtual without them.",
};

pub static CAN_USE_OPTIONS: TableType = TableType {
    name: "CanUseOptions",
    doc: "Options of a use that is only tested.",
    includes: &[&RANGE_OPTIONS],
    keys: &[PARTS],
};

pub static TARGETING_OPTIONS: TableType = TableType {
    name: "TargetingOptions",
    doc: "How a card that a player is made to use gets its targets.",
    includes: &[&RANGE_OPTIONS],
    keys: &[LuaKey {
        name: "no_extra_targets",
        lua_type: "boolean",
        doc: "The user can't add the extra targets that skills allow.",
    }],
};

pub static USE_OPTIONS: TableType = TableType {
    name: "UseOptions",
    doc: "Options of a use that a script makes.",
    includes: &[&TARGETING_OPTIONS],
    keys: &[
        PARTS,
        LuaKey {
            name: "forbid_offset",
            lua_type: "boolean",
            doc: "No card can offset it.",
        },
        LuaKey {
            name: "optional",
            lua_type: "boolean",
            doc: "With no targets given, the user may decline to pick any.",
        },
        LuaKey {
            name: "rescuing",
            lua_type: "boolean",
            doc: "It is used as in a rescue.",
        },
    ],
};

pub static ASK_USE_OPTIONS: TableType = TableType {
    name: "AskUseOptions",
    doc: "Options of a request to use a card.",
    includes: &[&TARGETING_OPTIONS],
    keys: &[
        LuaKey {
            name: "targets",
            lua_type: "Player|Player[]",
            doc: "The targets that it must have. The user may add extra ones.",
        },
        LuaKey {
            name: "among",
            lua_type: "Player[]",
            doc: "Its targets are picked from these, but extra ones needn't be.",
        },
        LuaKey {
            name: "prompt",
            lua_type: "string",
            doc: "A term to show in place of the usual words.",
        },
    ],
};

pub static ADD_TARGET_OPTIONS: TableType = TableType {
    name: "AddTargetOptions",
    doc: "Options of an added target.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "own_victim",
            lua_type: "boolean",
            doc: "If the card has a `victim`, the user names a new one for this target.",
        },
        LuaKey {
            name: "late",
            lua_type: "boolean",
            doc: "Their first timing is `target_specified`, so they get no `becoming_target`.",
        },
    ],
};

pub static KEEP_OPTIONS: TableType = TableType {
    name: "KeepOptions",
    doc: "What becomes of a card afterwards.",
    includes: &[],
    keys: &[LuaKey {
        name: "keep",
        lua_type: "boolean",
        doc: "It stays in the processing zone until the calling handler's skill or card is done.",
    }],
};

pub static RESPONSE_OPTIONS: TableType = TableType {
    name: "ResponseOptions",
    doc: "Options of a request to respond.",
    includes: &[&KEEP_OPTIONS],
    keys: &[LuaKey {
        name: "prompt",
        lua_type: "string",
        doc: "A term to show in place of the usual words.",
    }],
};

pub static DAMAGE_OPTIONS: TableType = TableType {
    name: "DamageOptions",
    doc: "Options of a damage.",
    includes: &[],
    keys: &[LuaKey {
        name: "element",
        lua_type: "Element",
        doc: "By default the card's in a card's effect, and else `normal`.",
    }],
};

pub static RETRIAL_OPTIONS: TableType = TableType {
    name: "RetrialOptions",
    doc: "Options of a retrial.",
    includes: &[],
    keys: &[LuaKey {
        name: "take_old",
        lua_type: "boolean",
        doc: "The old card goes to `me`'s hand, not to the discard pile.",
    }],
};

pub static PINDIAN_OPTIONS: TableType = TableType {
    name: "PindianOptions",
    doc: "Options of a pindian.",
    includes: &[],
    keys: &[LuaKey {
        name: "joint",
        lua_type: "boolean",
        doc: "All compete with all, for one result. By default there is one against each opponent.",
    }],
};

pub static VISIBILITY: TableType = TableType {
    name: "Sight",
    doc: "Who sees cards move.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "face_down",
            lua_type: "boolean",
            doc: "In a pile or the processing zone, they stay hidden from those who didn't know \
                  them.",
        },
        LuaKey {
            name: "hidden",
            lua_type: "boolean",
            doc: "Face down, and unknown even to the pile's owner and to whoever had them.",
        },
        LuaKey {
            name: "face_up",
            lua_type: "boolean",
            doc: "In a hand, they lie face up until they leave it.",
        },
        LuaKey {
            name: "visible",
            lua_type: "Viewers",
            doc: "Who sees them, besides those who do anyway.",
        },
    ],
};

pub static MOVE_OPTIONS: TableType = TableType {
    name: "MoveOptions",
    doc: "Options of a move.",
    includes: &[&VISIBILITY],
    keys: &[
        LuaKey {
            name: "reason",
            lua_type: "Reason",
            doc: "`put` by default.",
        },
        LuaKey {
            name: "bottom",
            lua_type: "boolean",
            doc: "Under the draw pile, not on top. Either way the first card ends up highest.",
        },
    ],
};

pub static DESTINATION: TableType = TableType {
    name: "PlayerPlace",
    doc: "A place in front of a player, or one of the game's piles.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "player",
            lua_type: "Player",
            doc: "Whose it is.",
        },
        LuaKey {
            name: "zone",
            lua_type: "\"hand\"|\"equipment\"|\"delayed\"",
            doc: "The zone; the hand by default.",
        },
        LuaKey {
            name: "pile",
            lua_type: "string",
            doc: "A pile, instead of a zone.",
        },
        LuaKey {
            name: "game_pile",
            lua_type: "string",
            doc: "One of the game's piles, with no other key.",
        },
    ],
};

pub static MOVE: TableType = TableType {
    name: "Move",
    doc: "One part of a move.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "cards",
            lua_type: "Card|Card[]",
            doc: "What moves.",
        },
        LuaKey {
            name: "to",
            lua_type: "Destination",
            doc: "Where to.",
        },
    ],
};

pub static SEATING_OPTIONS: TableType = TableType {
    name: "SeatingOptions",
    doc: "How a player's generals start the game.",
    includes: &[],
    keys: &[LuaKey {
        name: "hidden",
        lua_type: "boolean",
        doc: "They are hidden. The player has no kingdom or gender, and 1 hp until the mode sets it.",
    }],
};

pub static ATTRIBUTES: TableType = TableType {
    name: "Attributes",
    doc: "What a player can become.",
    includes: &[],
    keys: &[
        LuaKey {
            name: "general",
            lua_type: "string",
            doc: "Another general, with its skills; hp, kingdom and gender stay.",
        },
        LuaKey {
            name: "kingdom",
            lua_type: "string|false",
            doc: "Another kingdom, or none.",
        },
        LuaKey {
            name: "gender",
            lua_type: "Gender",
            doc: "Another gender.",
        },
        LuaKey {
            name: "role",
            lua_type: "string",
            doc: "Another role of the mode.",
        },
        EVEN_IF_DEAD,
    ],
};
