//! What the handlers of a hidden general's skill may do, so that its script needs no code for that.

use super::call::This;
use super::member::{Access, Member};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::rules::Game;

/// All the actions that a silent trigger may take while its general is hidden.
const BOOKKEEPING: &[&str] = &["remember", "add_mark", "set_mark", "disarm", "reset_limit"];

/// The members of a player with which they pay a cost, or find the cards for it.
const PAYER_MEMBERS: &[&str] = &[
    "discard",
    "ask_discard",
    "give",
    "recast",
    "add_to_pile",
    "pindian",
    "lose_hp",
    "skip_phase",
    "choose_cards",
    "hand",
    "equipment",
    "delayed",
    "cards",
    "pile",
];
/// The members with which a cost is paid, whichever player or event they are of.
const PAYMENTS: &[&str] = &["place", "skip", "replace"];

/// Call this before a member runs.
#[inline]
pub(super) fn prepare_for(game: &Game, member: &Member, this: &This) -> Result<()> {
    if game.is_keeping_books() {
        return check_keeps_secret(game, member.name, member.access);
    }
    if game.has_pending_reveals() && ends_payment(game, member, this) {
        game.complete_reveals()?;
    }
    Ok(())
}

/// Ends the handler at an action that others would notice.
fn check_keeps_secret(game: &Game, name: &str, access: Access) -> Result<()> {
    if !is_action(access) || BOOKKEEPING.contains(&name) {
        return Ok(());
    }
    game.stop_bookkeeping();
    Err(LuaCallError::new(text!(
        "a hidden general can't call `{name}`",
        "暗置的武将不能调用 `{name}`"
    )))
}

fn is_action(access: Access) -> bool {
    !matches!(access, Access::Field | Access::Query)
}

/// Whether a skill that has revealed its general is past its cost. That is so as soon as it does
/// anything else, or reads anything that `general_revealed` could change.
fn ends_payment(game: &Game, member: &Member, this: &This) -> bool {
    let Some(payer) = game.payer_of_running_skill() else {
        return false;
    };
    if PAYMENTS.contains(&member.name) {
        return false;
    }
    match this {
        This::Player(seat) => *seat != payer || !PAYER_MEMBERS.contains(&member.name),
        This::Game => true,
        This::Card(_) | This::Event(_) | This::Temporary(_) => is_action(member.access),
    }
}
