//! The objects that handlers work with.
//!
//! Each member is listed once, with its types, its description and its code. The bindings,
//! `sgs check`, the editor stubs and the reference are all made from these lists. `member` shows
//! how to write an entry, and `classes` says which lists each kind of object has.

// How members are described and called.
mod call;
mod class;
mod classes;
mod dispatch;
mod lasts;
mod member;
mod misuse;
mod scripts;

// What members warn of.
mod card_warnings;
mod timing_warnings;

// The lists of members, and their code.
mod card;
mod card_events;
mod events;
mod game;
mod game_actions;
mod general_piles;
mod health_events;
mod hidden_skills;
mod history;
mod notes;
mod pindian_events;
mod player;
mod player_actions;
mod player_cards;
mod player_generals;
mod player_kinds;
mod player_skills;
mod questions;
mod use_events;

pub use class::Class;
pub use classes::CLASSES;
pub(super) use dispatch::{
    assign, check_may_act, describe, filter_by_pattern, index, running_pack,
};
pub use lasts::LASTS;
pub use member::{Access, Member};
pub use misuse::{
    declared_too_late, may_not_act, needs_colon, not_a_list, not_assignable, too_many_arguments,
    unknown_param, wrong_timing,
};
pub(super) use scripts::sgs_table;
