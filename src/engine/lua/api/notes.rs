//! Marks and remembered values, on a player, a card, an event or the game.

use smallvec::{SmallVec, smallvec};

use super::call::{Call, This};
use super::{Member, MemberOutput, action, ok, query};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables;
use crate::engine::rules::limits;
use crate::engine::state::{Holder, Lasts, Note, NoteKey};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    query("mark", "name: string, about?: Player", "integer", "The count of a mark; 0 if there is none.", |c| {
        let keys = keys(c, c.arg(1), true)?;
        ok(keys.first().map_or(0, |key| c.game.read(|state| state.mark(*key))))
    }),
    action("add_mark", "name: string, count?: integer, options?: MarkOptions", "boolean", "Adds to a mark, 1 by default, or with a negative count spends it. Everyone sees a player's marks.", |c| {
        change_mark(c, c.arg(1).optional(Input::change)?.unwrap_or(1), false)
    }),
    action("set_mark", "name: string, count: integer, options?: MarkOptions", "boolean", "Sets a mark; 0 removes it.", |c| {
        change_mark(c, c.arg(1).integer(0..=limits::AMOUNT)?, true)
    }),
    query("recall", "name: string, about?: Player", "any", "A remembered value, or nil.", |c| {
        ok(keys(c, c.arg(1), false)?.first().map(|key| c.game.read(|state| state.recall(*key))))
    }),
    action("remember", "name: string, value: any, options?: NoteOptions", "", "Keeps plain data, players, cards or events under a name; nil forgets it. On an event it lasts as long as the event.", |c| {
        let (value, options) = (c.arg(1).plain()?, c.options(2, &tables::NOTE_OPTIONS)?);
        let (lasts, seen_by) = (c.game.awaiting(lasts(c, &options)?), options.get("visible").viewers()?);
        for key in keys(c, options.get("about"), false)? {
            c.game.write(|state| state.remember(Note { key, value: value.clone(), lasts, seen_by }));
        }
        check_room(c).and_then(ok)
    }),
];

/// A played card stands for all its parts.
fn keys(c: &Call, about: Input, is_mark: bool) -> Result<SmallVec<[NoteKey; 1]>> {
    let (name, about) = (c.arg(0).label()?, about.optional(Input::player)?);
    let holders: SmallVec<[Holder; 1]> = match c.this {
        This::Game => smallvec![Holder::Game],
        This::Player(seat) => smallvec![Holder::Player(seat)],
        This::Event(event) => smallvec![Holder::Event(event)],
        This::Card(_) | This::Temporary(_) => c.parts().into_iter().map(Holder::Card).collect(),
    };
    Ok(holders
        .into_iter()
        .map(|holder| NoteKey {
            holder,
            name,
            about,
            is_mark,
        })
        .collect())
}

fn lasts(c: &Call, options: &Fields) -> Result<Lasts> {
    let default = match c.this {
        This::Event(id) if c.event(|event| !event.finished) => Lasts::Event(id),
        This::Event(_) => Lasts::Turn,
        _ => Lasts::Game,
    };
    Ok(c.lasts(options)?.unwrap_or(default))
}

fn change_mark(c: &Call, count: i32, replace: bool) -> Result<MemberOutput> {
    let options = c.options(2, &tables::MARK_OPTIONS)?;
    let (keys, lasts) = (keys(c, options.get("about"), true)?, lasts(c, &options)?);
    if matches!(c.this, This::Player(seat) if !c.game.is_alive(seat)) && count > 0 {
        return ok(false);
    }
    for key in keys {
        c.game.change_mark(key, count, lasts, replace)?;
    }
    check_room(c).and_then(|()| ok(true))
}

/// Drops the offending pack's newest notes again, so that other scripts still have room.
fn check_room(c: &Call) -> Result<()> {
    let most = limits::NOTES;
    if c.game.read(|state| state.notes.len()) <= most {
        return Ok(());
    }
    c.game.write(|state| {
        let newer = state.notes.split_off(most / 2);
        state.notes.extend(
            newer
                .into_iter()
                .filter(|note| note.key.name.pack() != Some(c.pack))
                .take(most / 4),
        );
    });
    Err(LuaCallError::new(text!(
        "a game may hold {most} marks and remembered values",
        "一局游戏最多保存 {most} 个标记和记录值"
    ))
    .fatal())
}
