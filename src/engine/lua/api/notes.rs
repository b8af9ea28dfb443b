//! Marks and remembered values, on a player, a card, an event or the game.

use smallvec::{SmallVec, smallvec};

use super::call::{Call, MemberResult, This, ok};
use super::card_warnings::warn_of_virtual_holder;
use super::member::{Member, action, query};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::limits::{self, NOTES};
use crate::engine::state::{Holder, Lasts, Note, NoteKey, Value};

/// When there are too many notes, this many of the oldest are kept, whichever pack they are of.
const OLD_NOTES_KEPT: usize = NOTES / 2;
/// Of the newer notes, at most this many of other packs are kept, so that there is room again.
const NEW_NOTES_KEPT: usize = NOTES / 4;

pub(super) static MEMBERS: &[Member] = &[
    query("mark")
        .params(params![
            required("name", "string"),
            optional("about", "Player")
        ])
        .returns("integer")
        .doc("The count of a mark; 0 if there is none.")
        .code(mark),
    action("add_mark")
        .params(params![
            required("name", "string"),
            optional("count", "integer"),
            optional("options", "MarkOptions")
        ])
        .returns("boolean")
        .doc(
            "Adds to a mark, 1 by default, or with a negative count spends it. Everyone sees the \
             marks on a player or on `game`.",
        )
        .code(add_mark),
    action("set_mark")
        .params(params![
            required("name", "string"),
            required("count", "integer"),
            optional("options", "MarkOptions")
        ])
        .returns("boolean")
        .doc("Sets a mark; 0 removes it.")
        .code(set_mark),
    query("recall")
        .params(params![
            required("name", "string"),
            optional("about", "Player")
        ])
        .returns("any")
        .doc("A remembered value, or nil.")
        .code(recall),
    action("remember")
        .params(params![
            required("name", "string"),
            maybe_nil("value", "any"),
            optional("options", "NoteOptions")
        ])
        .doc(
            "Keeps plain data, players, cards or events under a name; nil forgets it. On an event \
             it lasts as long as the event.",
        )
        .code(remember),
];

#[derive(Clone, Copy, PartialEq)]
enum NoteKind {
    Mark,
    RememberedValue,
}

#[derive(Clone, Copy, PartialEq)]
enum MarkChange {
    Add,
    Set,
}

fn mark(call: &Call) -> MemberResult {
    let keys = note_keys(call, call.arg(1), NoteKind::Mark)?;
    match keys.first() {
        Some(&key) => ok(call.game.read(|state| state.mark(key))),
        None => ok(0),
    }
}

fn add_mark(call: &Call) -> MemberResult {
    let count = call.arg(1).optional(Input::signed_amount)?.unwrap_or(1);
    change_mark(call, MarkChange::Add, count)
}

fn set_mark(call: &Call) -> MemberResult {
    let count = call.arg(1).integer(0..=limits::AMOUNT)?;
    change_mark(call, MarkChange::Set, count)
}

fn change_mark(call: &Call, change: MarkChange, count: i32) -> MemberResult {
    let options = call.table_arg(2, &tables::MARK_OPTIONS)?;
    let keys = note_keys(call, options.get("about"), NoteKind::Mark)?;
    let lasts = note_lasts(call, &options)?;
    // A player who isn't alive can lose marks, but gains none.
    if let This::Player(seat) = call.this
        && !call.game.is_alive(seat)
        && count > 0
    {
        return ok(false);
    }
    if count > 0 && call.game.read(|state| state.has_lapsed(lasts)) {
        return ok(false);
    }
    if keys.is_empty() && count > 0 {
        warn_of_virtual_holder(call);
    }
    let replace = change == MarkChange::Set;
    for key in keys {
        call.game.change_mark(key, count, lasts, replace)?;
    }
    enforce_note_limit(call)?;
    ok(true)
}

fn recall(call: &Call) -> MemberResult {
    let keys = note_keys(call, call.arg(1), NoteKind::RememberedValue)?;
    match keys.first() {
        Some(&key) => ok(call.game.recall(key)),
        None => ok(()),
    }
}

fn remember(call: &Call) -> MemberResult {
    let value = call.arg(1).plain_data()?;
    let options = call.table_arg(2, &tables::NOTE_OPTIONS)?;
    let lasts = call.game.register_expiry(note_lasts(call, &options)?);
    let seen_by = options.get("visible").viewers()?;
    let keys = note_keys(call, options.get("about"), NoteKind::RememberedValue)?;
    if keys.is_empty() && value != Value::Nil {
        warn_of_virtual_holder(call);
    }
    for key in keys {
        let note = Note {
            key,
            value: value.clone(),
            lasts,
            seen_by,
        };
        call.game.remember(note);
    }
    enforce_note_limit(call)?;
    ok(())
}

/// The keys of the note that the first argument names. There is one, except that a played card has
/// one for each of its parts.
fn note_keys(call: &Call, about: Input, kind: NoteKind) -> Result<SmallVec<[NoteKey; 1]>> {
    let name = call.arg(0).label()?;
    let about = about.optional(Input::player)?;
    let key_on = |holder| NoteKey {
        holder,
        name,
        about,
        is_mark: kind == NoteKind::Mark,
    };
    Ok(match call.this {
        This::Game => smallvec![key_on(Holder::Game)],
        This::Player(seat) => smallvec![key_on(Holder::Player(seat))],
        This::Event(event) => smallvec![key_on(Holder::Event(event))],
        This::Card(_) | This::Temporary(_) => {
            let parts = call.card_parts().into_iter();
            parts.map(|card| key_on(Holder::Card(card))).collect()
        }
    })
}

/// By default a note lasts for the game. One on an event ends with the event, or with the turn if
/// the event is over already.
fn note_lasts(call: &Call, options: &Fields) -> Result<Lasts> {
    let default = match call.this {
        This::Event(_) if call.event(|event| event.finished) => Lasts::Turn,
        This::Event(id) => Lasts::Event(id),
        _ => Lasts::Game,
    };
    Ok(call.lasts(options)?.unwrap_or(default))
}

/// Fails if the game has too many notes. The offending pack's newest ones are then dropped, so that
/// other scripts still have room.
fn enforce_note_limit(call: &Call) -> Result<()> {
    if call.game.read(|state| state.notes.len()) <= NOTES {
        return Ok(());
    }
    call.game.write(|state| {
        let mut newer = state.notes.split_off(OLD_NOTES_KEPT);
        newer.retain(|note| note.key.name.pack() != Some(call.pack));
        newer.truncate(NEW_NOTES_KEPT);
        state.notes.extend(newer);
    });
    let message = text!(
        "a game may hold {NOTES} marks and remembered values",
        "一局游戏最多保存 {NOTES} 个标记和记录值"
    );
    Err(LuaCallError::new(message).fatal())
}
