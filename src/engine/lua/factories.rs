//! The list of factories: `sgs.skill`, `sgs.card` and `sgs.mode`, and the methods of what they
//! return. `api/scripts.rs` binds them, and `declarations` reads their arguments.

use super::signature::params;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factory {
    // Functions of `sgs`.
    Skill,
    Card,
    Mode,

    // Methods of a script.
    Effect,
    On,
    Active,
    Convert,
    Modify,
    Borrow,
}

/// A function of `sgs` or a method of what those return, as editors and the reference show it.
pub struct FactoryDoc {
    pub name: &'static str,
    /// `None` for `sgs.list`, which declares nothing.
    pub factory: Option<Factory>,
    /// As the Lua language server writes them: `name: type, optional?: type`.
    pub params: &'static str,
    pub returns: &'static str,
    pub doc: &'static str,
}

/// The functions of the global `sgs`.
pub const NAMESPACE: &[FactoryDoc] = &[
    FactoryDoc {
        name: "skill",
        factory: Some(Factory::Skill),
        params: params![required("id", "string"), optional("tags", "Tags")].text,
        returns: "Skill",
        doc: "Defines a skill. With an equipment card's id it is that card's skill.",
    },
    FactoryDoc {
        name: "card",
        factory: Some(Factory::Card),
        params: params![required("id", "string"), required("spec", "CardSpec")].text,
        returns: "Skill",
        doc: "Defines what a basic card or a trick does.",
    },
    FactoryDoc {
        name: "mode",
        factory: Some(Factory::Mode),
        params: params![required("id", "string"), required("spec", "ModeSpec")].text,
        returns: "Skill",
        doc: "Defines a mode. Its effects work for every player.",
    },
    FactoryDoc {
        name: "list",
        factory: None,
        params: params![optional("items", "any[]")].text,
        returns: "List<any>",
        doc: "Makes a `List` of an array.",
    },
];

/// The methods of a skill, card, mode or named effect.
pub const METHODS: &[FactoryDoc] = &[
    FactoryDoc {
        name: "on",
        factory: Some(Factory::On),
        params: params![
            required("timing", "Timing|Timing[]"),
            required("spec", "TriggerSpec")
        ]
        .text,
        returns: "Skill",
        doc: "Adds a trigger.",
    },
    FactoryDoc {
        name: "active",
        factory: Some(Factory::Active),
        params: params![required("spec", "ActiveSpec")].text,
        returns: "Skill",
        doc: "Adds something to do at a free moment of the play phase.",
    },
    FactoryDoc {
        name: "convert",
        factory: Some(Factory::Convert),
        params: params![required("spec", "ConvertSpec")].text,
        returns: "Skill",
        doc: "Lets cards, or none, be used or responded with as another card.",
    },
    FactoryDoc {
        name: "modify",
        factory: Some(Factory::Modify),
        params: params![
            required("modifier", "Modifier"),
            optional(
                "value",
                "ModifierSpec|number|string|(fun(me: Player, query: Query): any)"
            )
        ]
        .text,
        returns: "Skill",
        doc: "Adds a passive modifier.",
    },
    FactoryDoc {
        name: "borrow",
        factory: Some(Factory::Borrow),
        params: params![
            required("skill", "string|Skill"),
            optional("options", "BorrowOptions")
        ]
        .text,
        returns: "Skill",
        doc: "Adds the effects of a skill that was loaded earlier, each with that skill as its \
              `prompt`.",
    },
    FactoryDoc {
        name: "effect",
        factory: Some(Factory::Effect),
        params: params![required("name", "string")].text,
        returns: "Skill",
        doc: "Defines a named effect, which works for a player once `arm` gives it to them.",
    },
];

/// The fields of a skill, card, mode or named effect, each as its name, type and description.
pub const FIELDS: &[(&str, &str, &str)] = &[
    (
        "params",
        "table<string, any>",
        "The `params` of its TOML table.",
    ),
    (
        "data",
        "any",
        "In a named effect's handlers: what it was armed with.",
    ),
    (
        "giver",
        "Player",
        "In a named effect's handlers: the player whose script armed it.",
    ),
];
