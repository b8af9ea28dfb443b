//! The objects that handlers work with. Each member is listed once, with its types, its description and its code, and
//! the bindings, the editor stubs and the reference are all made from these lists.

mod call;
mod card;
mod card_events;
mod classes;
mod dispatch;
mod events;
mod game;
mod member;
mod misuse;
mod notes;
mod player;
mod player_actions;
mod player_cards;
mod questions;

pub use call::{LASTS, SHARED_PLACES};
pub use classes::{CLASSES, Class};
pub(super) use dispatch::{assign, check_may_act, describe, index, matching, running_pack};
pub use member::{Access, Member};
use member::{MemberOutput, action, field, ok, query, verb};
pub use misuse::{
    may_not_act, needs_colon, not_a_list, not_assignable, too_many_arguments, wrong_timing,
};
