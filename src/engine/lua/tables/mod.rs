//! The tables that scripts pass. These lists check their keys, and give editors and the reference
//! their types.

mod cards_and_modes;
mod filters;
mod generals;
mod options;
mod selections;
mod specs;
mod table_type;

pub use cards_and_modes::*;
pub use filters::*;
pub use generals::*;
pub use options::*;
pub use selections::*;
pub use specs::*;
pub use table_type::{LuaKey, TableType};

/// Every type of table, in the order of the reference.
pub static ALL: &[&TableType] = &[
    &TAGS,
    &CHARGE,
    &PATTERN,
    &TIME_FILTER,
    &FILTER,
    &HISTORY,
    &COUNT,
    &CARDS,
    &TARGETS,
    &SELECTION,
    &LIMIT,
    &TARGET_LIMIT,
    &COST,
    &REVEAL_AT,
    &INVOKED,
    &TRIGGER_SPEC,
    &BUTTON,
    &ACTIVE_SPEC,
    &CONVERT_SPEC,
    &BORROW_OPTIONS,
    &MODIFIER_SPEC,
    &CARD_TARGETS,
    &CARD_SPEC,
    &MODE_SPEC,
    &OPTION_SPEC,
    &LASTING,
    &MARK_OPTIONS,
    &NOTE_OPTIONS,
    &ARM_OPTIONS,
    &ASK_OPTIONS,
    &CHOICE_QUESTION,
    &CARD_QUESTION,
    &OPTION_QUESTION,
    &PICK_OPTIONS,
    &ARRANGE_OPTIONS,
    &SHARE_OPTIONS,
    &PHASE_OPTIONS,
    &RANGE_OPTIONS,
    &CAN_USE_OPTIONS,
    &TARGETING_OPTIONS,
    &USE_OPTIONS,
    &ASK_USE_OPTIONS,
    &ADD_TARGET_OPTIONS,
    &KEEP_OPTIONS,
    &RESPONSE_OPTIONS,
    &DAMAGE_OPTIONS,
    &RETRIAL_OPTIONS,
    &PINDIAN_OPTIONS,
    &VISIBILITY,
    &MOVE_OPTIONS,
    &DESTINATION,
    &MOVE,
    &SEATING_OPTIONS,
    &ATTRIBUTES,
    &GENERAL_PILE_OPTIONS,
    &GENERAL_DEAL,
    &GENERAL_PICK,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_of_table_is_listed() {
        let source = [
            include_str!("cards_and_modes.rs"),
            include_str!("filters.rs"),
            include_str!("generals.rs"),
            include_str!("options.rs"),
            include_str!("selections.rs"),
            include_str!("specs.rs"),
        ]
        .concat();
        assert_eq!(source.matches("pub static").count(), ALL.len());
    }
}
