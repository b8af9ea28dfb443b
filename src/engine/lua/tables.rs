//! The tables that scripts pass. These lists check their keys, and give editors and the reference their types.

pub struct TableType {
    pub name: &'static str,
    pub doc: &'static str,
    pub includes: &'static [&'static TableType],
    pub keys: &'static [LuaKey],
}

pub struct LuaKey {
    pub name: &'static str,
    /// As LuaLS writes it. `EVENT` stands for the type of the timing's event.
    pub lua_type: &'static str,
    pub doc: &'static str,
}

impl TableType {
    pub fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.name == name)
            || self.includes.iter().any(|table| table.has(name))
    }

    pub fn all_keys(&self) -> Vec<&'static LuaKey> {
        self.keys
            .iter()
            .chain(self.includes.iter().flat_map(|table| table.all_keys()))
            .collect()
    }
}

macro_rules! tables {
    ($($constant:ident $name:literal [$($include:ident),*] $doc:literal { $($key:literal $type:literal $key_doc:literal,)* })+) => {
        $(pub static $constant: TableType = TableType {
            name: $name,
            doc: $doc,
            includes: &[$(&$include),*],
            keys: &[$(LuaKey { name: $key, lua_type: $type, doc: $key_doc }),*],
        };)+

        pub static ALL: &[&TableType] = &[$(&$constant),+];
    };
}

tables! {
    TAGS "Tags" [] "What kind of skill it is." {
        "compulsory" "boolean" "Its triggers can't be declined.",
        "lord" "boolean" "It works only for the player whose role leads.",
        "limited" "boolean" "Once per game.",
        "awakening" "boolean" "Compulsory, and once per game.",
        "override" "boolean" "Replaces the skill with this id in a bundled or required pack.",
    }
    PATTERN "PatternTable" [] "Describes cards. Where only names matter, a name or a list of names will do." {
        "name" "string|string[]" "A card, or a family such as `slash`.",
        "type" "CardTypes" "`trick` leaves out delayed tricks; `equipment` and `horse` are groups.",
        "element" "Element|Element[]" "The element of the card's damage.",
        "suit" "Suit|Suit[]" "Its suit.",
        "color" "Color" "Its colour.",
        "rank" "integer|integer[]" "Its rank, from 1 to 13.",
        "zone" "Zones" "Where all its physical cards are now.",
        "via" "string|Skill" "The skill that made it.",
        "converted" "boolean" "Whether a skill made it.",
    }
    TIME_FILTER "TimeFilter" [] "When an effect works." {
        "phase" "Phase|Phase[]" "The phase that the event is about, or else the current one, whoever's it is.",
        "my_turn" "boolean" "Only in, or only outside, the owner's turn.",
    }
    FILTER "Filter" [TIME_FILTER] "Describes events." {
        "whose" "Whose" "Whose events count; `own` by default.",
        "card" "Pattern" "The event's card, or one that moves.",
        "skill" "string|Skill" "The skill that causes the event, or that it is about.",
        "name" "string" "The mark, attribute, option or custom event.",
        "element" "Element|Element[]" "The element of a damage.",
        "direct" "boolean" "Whether a damage is a card's, to its own target, and not passed on.",
        "reason" "string|string[]" "Why cards move, or why hp changes.",
        "lost" "Zones|true" "The player loses a card from these zones; `true` is hand and equipment, and so leaves out equipping a hand card.",
        "gained" "Zones|true" "The player gains a card in these zones.",
        "discarded" "Zones|true" "A card of the player's is discarded from these zones.",
        "entering" "Zones" "A card goes to such a zone, whoever's it is.",
    }
    HISTORY "HistoryFilter" [FILTER] "Describes past events." {
        "within" "Window" "The current `phase`, `turn` (the default) or `round`, or the `game`.",
    }
    COUNT "Count" [] "How many are selected; one by default." {
        "count" "integer|fun(me: Player): integer" "Exactly this many.",
        "min" "integer" "At least this many; 1 by default.",
        "max" "integer|fun(me: Player): integer" "At most this many; with only `min`, any number.",
    }
    CARDS "Cards" [COUNT, PATTERN] "Cards to select. A number alone is their count." {
        "from" "Zones|Card[]" "The player's zones; hand and equipment by default. In a question it may list cards, which shows them.",
        "pile" "string" "One of the player's piles, instead of the default zones.",
        "same" "Quality" "What the cards must have in common.",
        "different" "Quality" "What they must all differ in.",
        "where" "fun(me: Player, card: Card, choice: Choice, event: any): any" "Whether a card may be added to the choice so far.",
    }
    TARGETS "Targets" [COUNT] "Players to select. They are tested as though the selected cards were gone. A number alone is their count." {
        "per_card" "boolean" "As many as the selected cards, in place of a count.",
        "others" "boolean" "Not the player who selects.",
        "range" "integer|\"attack\"" "At most this far away, or within attack range.",
        "wounded" "boolean" "Only wounded players, or only unhurt ones.",
        "gender" "Gender" "Only players of this gender.",
        "holding" "Zones" "Only players who have a card in these zones.",
        "among" "Player[]" "In a question: only these.",
        "where" "fun(me: Player, target: Player, choice: Choice, event: any): any" "Whether a player may be added to the choice so far.",
    }
    SELECTION "Selection" [] "What a player selects: cards first, then targets." {
        "cards" "Cards|integer" "Cards that stay where they are.",
        "discard" "Cards|integer" "Cards that the engine then discards.",
        "targets" "Targets|integer" "Players.",
        "valid" "fun(me: Player, choice: Choice, event: any): any" "Whether the whole choice is legal.",
    }
    LIMIT "Limit" [] "How often. A window alone means once in it." {
        "count" "integer" "This many times; 1 by default.",
        "per" "Window" "In each `phase`, `turn`, `round` or `game`.",
    }
    COST "Cost" [] "What the engine checks and takes before an effect runs." {
        "hp" "integer" "Hp to lose.",
        "mark" "string" "A mark to spend.",
        "count" "integer" "How many of the mark; 1 by default.",
    }
    INVOKED "Invoked" [SELECTION] "What triggers, active skills and conversions have in common." {
        "limit" "Window|Limit" "How often each player may invoke this effect.",
        "cost" "Cost" "Hp or marks to pay.",
        "prompt" "string" "A term that tells this effect from the skill's others.",
        "once" "boolean" "In a named effect: disarm it after this has run.",
    }
    TRIGGER_SPEC "TriggerSpec" [FILTER, INVOKED] "A trigger." {
        "when" "fun(me: Player, event: EVENT): any" "A further condition.",
        "run" "fun(me: Player, event: EVENT, choice: Choice)" "What it does.",
        "ask" "boolean|fun(me: Player, event: EVENT): Player?" "`false` runs it unasked, `true` asks the owner, and a function names who is asked.",
        "each" "\"point\"|fun(me: Player, event: EVENT): integer" "Triggers once for each point of the event's amount, or this many times.",
        "instead" "boolean" "At `phase_start`: it takes the place of the phase's body.",
        "priority" "integer" "Higher ones go first, ahead of the usual order; 0 by default.",
        "silent" "boolean" "Bookkeeping: unasked, unlogged, and not a use of the skill, so it takes no `limit`.",
    }
    BUTTON "Button" [TIME_FILTER, INVOKED] "What active skills and conversions have in common." {
        "whose" "Whose" "Who may invoke it; `other` gives the other players a button. `choice.player` is that player.",
        "when" "fun(me: Player, user: Player): any" "Whether it can be invoked now.",
        "run" "fun(me: Player, choice: Choice)" "What it does; for a conversion, as the card is declared.",
    }
    ACTIVE_SPEC "ActiveSpec" [BUTTON] "An active skill." {}
    CONVERT_SPEC "ConvertSpec" [BUTTON] "A conversion. The card is made of `cards`; without them it is virtual." {
        "into" "Pattern" "The card that it makes, or several to choose from; not equipment.",
        "attempt" "fun(me: Player, need: NeedEvent)" "Must call `need:supply`, or else the conversion fails and the question stays open.",
        "face_down" "boolean" "The cards lend the declared card no suit, colour or rank.",
    }
    BORROW_OPTIONS "BorrowOptions" [] "Options of borrowed effects." {
        "cost" "Cost" "Hp or marks to pay.",
    }
    MODIFIER_SPEC "ModifierSpec" [TIME_FILTER] "A passive modifier. Its value alone will do." {
        "value" "number|string|fun(me: Player, query: Query): any" "The amount or word, or a function that gives it; left out for a yes-or-no modifier.",
        "whose" "Whose" "Whose value it changes; `own` by default.",
        "card" "Pattern" "Only for such cards.",
        "skill" "string|Skill" "Only for this skill.",
        "when" "fun(me: Player, query: Query): any" "A further condition.",
    }
    CARD_TARGETS "CardTargets" [TARGETS] "Whom a card is used on. `\"self\"` and `\"all\"` alone are short for `auto`." {
        "auto" "\"self\"|\"all\"" "No one is picked: it targets its user, or everyone who is legal.",
    }
    CARD_SPEC "CardSpec" [] "What a card does. For a delayed trick, `me` is its holder." {
        "targets" "CardTargets|string|integer" "Left out for a card that only answers something.",
        "victim" "fun(me: Player, victim: Player, choice: Choice): any" "A second player is named after the target, and is not a target.",
        "limit" "Window|Limit" "How often its family may be used at will.",
        "prepare" "fun(me: Player, use: UseEvent)" "Runs once its targets are final.",
        "affects" "fun(me: Player, target: Player): any" "If this fails, it is ineffective on that target.",
        "effect" "fun(me: Player, aim: AimEvent)" "Its effect on one target.",
        "missed" "fun(me: Player, aim: AimEvent)" "Runs instead if it is offset or ineffective.",
        "override" "boolean" "Replaces the behaviour of a card of a bundled or required pack.",
    }
    MODE_SPEC "ModeSpec" [] "How a mode begins and ends." {
        "winners" "fun(): Player[]?" "Called after each death: the winners, an empty list for a draw, or nil to play on.",
        "choose_generals" "fun()" "Calls `game:offer_generals`; by default everyone picks one of three.",
        "override" "boolean" "Replaces a mode of a bundled or required pack.",
    }
    LASTING "Lasting" [] "How long something lasts." {
        "lasts" "Lasts|Event" "`phase`, `turn`, `round`, `next_turn` (until `me`'s next turn starts or they die), `use` (this card use), `skill` (until `me` loses the running skill), `game` (the default), or an event in flight.",
    }
    MARK_OPTIONS "MarkOptions" [LASTING] "Options of a mark." {
        "about" "Player" "Keeps a separate one for this other player.",
    }
    NOTE_OPTIONS "NoteOptions" [MARK_OPTIONS] "Options of a remembered value." {
        "visible" "Viewers" "Who sees it at the table; nobody by default.",
    }
    ARM_OPTIONS "ArmOptions" [LASTING] "Options of a named effect." {
        "data" "any" "Plain data, which its handlers read as `effect.data`.",
    }
    ASK_OPTIONS "AskOptions" [] "Options of any question." {
        "optional" "boolean" "It may be declined, which gives nil. It isn't asked if it can't be met in full.",
        "prompt" "string" "A term to show in place of the usual words.",
    }
    CHOICE_QUESTION "ChoiceQuestion" [SELECTION, ASK_OPTIONS] "A question for cards and targets together." {}
    CARD_QUESTION "CardQuestion" [CARDS, ASK_OPTIONS] "A question for cards. A mandatory one for more than there are takes them all." {}
    OPTION_QUESTION "OptionQuestion" [ASK_OPTIONS] "Options of a choice among words." {
        "secret" "boolean" "The others don't learn the answer.",
    }
    RANGE_OPTIONS "RangeOptions" [] "Options of a use." {
        "ignore_range" "boolean" "The card has no distance limit.",
    }
    USE_OPTIONS "UseOptions" [RANGE_OPTIONS] "Options of a use that a script makes." {
        "parts" "Card|Card[]" "The physical cards of a card given by name; it is virtual without them.",
        "forbid_offset" "boolean" "No card can offset it.",
        "optional" "boolean" "With no targets given, the user may decline to pick any.",
    }
    ASK_USE_OPTIONS "AskUseOptions" [RANGE_OPTIONS] "Options of a request to use a card." {
        "targets" "Player|Player[]" "Exactly these targets.",
        "among" "Player[]" "Targets picked from these.",
        "prompt" "string" "A term to show in place of the usual words.",
    }
    KEEP_OPTIONS "KeepOptions" [] "What becomes of a card afterwards." {
        "keep" "boolean" "It stays in the processing zone until the calling handler's skill or card is done.",
    }
    RESPONSE_OPTIONS "ResponseOptions" [KEEP_OPTIONS] "Options of a request to respond." {
        "prompt" "string" "A term to show in place of the usual words.",
    }
    DAMAGE_OPTIONS "DamageOptions" [] "Options of a damage." {
        "element" "Element" "By default the card's in a card's effect, and else `normal`.",
    }
    RETRIAL_OPTIONS "RetrialOptions" [] "Options of a retrial." {
        "take_old" "boolean" "The old card goes to `me`'s hand, not to the discard pile.",
    }
    SIGHT "Sight" [] "Who sees cards move." {
        "face_down" "boolean" "In a pile or the processing zone, they stay hidden from those who didn't know them.",
        "visible" "Viewers" "Who sees them, besides those who do anyway.",
    }
    MOVE_OPTIONS "MoveOptions" [SIGHT] "Options of a move." {
        "reason" "Reason" "`put` by default.",
        "bottom" "boolean" "Under the draw pile, not on top. Either way the first card ends up highest.",
    }
    DESTINATION "PlayerPlace" [] "A place in front of a player." {
        "player" "Player" "Whose it is.",
        "zone" "\"hand\"|\"equipment\"|\"delayed\"" "The zone; the hand by default.",
        "pile" "string" "A pile, instead of a zone.",
    }
    MOVE "Move" [] "One part of a move." {
        "cards" "Card|Card[]" "What moves.",
        "to" "Destination" "Where to.",
    }
    ATTRIBUTES "Attributes" [] "What a player can become." {
        "general" "string" "Another general, with its skills; hp, kingdom and gender stay.",
        "kingdom" "string|false" "Another kingdom, or none.",
        "gender" "Gender" "Another gender.",
        "role" "string" "Another role of the mode.",
    }
}
