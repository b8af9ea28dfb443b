//! The list of factories: `sgs.skill` and the like, and the methods of what they
//! return. `api/scripts.rs` binds them, and `declarations` reads their arguments.

use super::signature::{Signature, params};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factory {
    // Functions of `sgs`.
    Skill,
    Card,
    Mode,
    TableOption,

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
    pub signature: Signature,
    pub returns: &'static str,
    pub doc: &'static str,
}

/// The functions of the global `sgs`.
pub const NAMESPACE: &[FactoryDoc] = &[
    FactoryDoc {
        name: "skill",
        factory: Some(Factory::Skill),
        signature: params![required("id", "string"), optional("tags", "Tags")],
        returns: "Skill",
        doc: "Defines a skill. With an equipment card's id it is that card's skill.",
    },
    FactoryDoc {
        name: "card",
        factory: Some(Factory::Card),
        signature: params![required("id", "string"), required("spec", "CardSpec")],
        returns: "Skill",
        doc: "Defines what a basic card or a trick does.",
    },
    FactoryDoc {
        name: "mode",
        factory: Some(Factory::Mode),
        signature: params![required("id", "string"), required("spec", "ModeSpec")],
        returns: "Skill",
        doc: "Defines a mode. Its effects work for every player.",
    },
    FactoryDoc {
        name: "option",
        factory: Some(Factory::TableOption),
        signature: params![required("id", "string"), optional("spec", "OptionSpec")],
        returns: "Skill",
        doc: "Defines what a table option does. Its effects work as a mode's do, while it is on.",
    },
    FactoryDoc {
        name: "list",
        factory: None,
        signature: params![optional("items", "any[]")],
        returns: "List<any>",
        doc: "Makes a `List` of an array.",
    },
];

/// The methods of a skill, card, mode or named effect.
pub const METHODS: &[FactoryDoc] = &[
    FactoryDoc {
        name: "on",
        factory: Some(Factory::On),
        signature: params![
            required("timing", "Timing|Timing[]"),
            required("spec", "TriggerSpec")
        ],
        returns: "Skill",
        doc: "Adds a trigger.",
    },
    FactoryDoc {
        name: "active",
        factory: Some(Factory::Active),
        signature: params![required("spec", "ActiveSpec")],
        returns: "Skill",
        doc: "Adds something to do at a free moment of the play phase.",
    },
    FactoryDoc {
        name: "convert",
        factory: Some(Factory::Convert),
        signature: params![required("spec", "ConvertSpec")],
        returns: "Skill",
        doc: "Lets cards, or none, be used or responded with as another card.",
    },
    FactoryDoc {
        name: "modify",
        factory: Some(Factory::Modify),
        signature: params![
            required("modifier", "Modifier"),
            optional(
                "value",
                "ModifierSpec|number|string|boolean|(fun(me: Player, query: Query): any)"
            )
        ],
        returns: "Skill",
        doc: "Adds a passive modifier.",
    },
    FactoryDoc {
        name: "borrow",
        factory: Some(Factory::Borrow),
        signature: params![
            required("skill", "string|Skill"),
            optional("options", "BorrowOptions")
        ],
        returns: "Skill",
        doc: "Adds the effects of a skill that was loaded earlier, each with that skill as its \
              `prompt`.",
    },
    FactoryDoc {
        name: "effect",
        factory: Some(Factory::Effect),
        signature: params![required("name", "string")],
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
