//! Design aids: changes made straight to a checkpoint, which set off no skill.

use super::note_aids::{forget, seat_number};
use crate::base::source::Diagnostic;
use crate::base::{Name, Seat, Text};
use crate::engine::content::{Face, Suit};
use crate::engine::rules::{Rulebook, limits};
use crate::engine::state::{Place, State};
use crate::protocol::Aid;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Adjustment {
    /// A new card for the hand.
    Card(Seat, Face),
    /// Giving a skill that is already held makes it unused again, and as it was at first.
    Skill(Seat, Name),
    /// Max hp rises with it if need be.
    Hp(Seat, i32),
    /// Clears the notes of a player or of the whole table, with this name or with any.
    Forget(Option<Seat>, Option<String>),
}

impl Adjustment {
    /// A gift or a change of hp that names no seat is for `own_seat`.
    pub(super) fn read(
        aid: &Aid,
        own_seat: Option<Seat>,
        book: &Rulebook,
    ) -> Result<Adjustment, Diagnostic> {
        let own_seat = own_seat.unwrap_or_default();
        match aid {
            Aid::Give { seat, what } => read_gift(seat.unwrap_or(own_seat), what, book),
            Aid::Hp { seat, hp } => Ok(Adjustment::Hp(seat.unwrap_or(own_seat), *hp)),
            Aid::Forget { seat, name } => Ok(Adjustment::Forget(*seat, name.clone())),
            Aid::Rewind | Aid::Reload | Aid::Notes { .. } => Err(Diagnostic::error(text!(
                "That is no aid.",
                "这不是辅助命令。"
            ))),
        }
    }

    /// Says what it did, or why it did nothing.
    pub(super) fn apply(self, book: &Rulebook, state: &mut State) -> Result<Text, Text> {
        if let Adjustment::Card(seat, _) | Adjustment::Skill(seat, _) | Adjustment::Hp(seat, _) =
            self
        {
            check_alive(state, seat)?;
        }
        match self {
            Adjustment::Card(seat, face) => give_card(book, state, seat, face),
            Adjustment::Skill(seat, skill) => give_skill(book, state, seat, skill),
            Adjustment::Hp(seat, hp) => set_hp(state, seat, hp),
            Adjustment::Forget(seat, name) => forget(book, state, seat, name.as_deref()),
        }
    }
}

fn check_alive(state: &State, seat: Seat) -> Result<(), Text> {
    let player = state.players.get(seat.index());
    if player.is_some_and(|player| player.is_alive()) {
        return Ok(());
    }
    let number = seat_number(seat);
    Err(text!(
        "No living player has seat {number}.",
        "{number}号位没有存活的角色。"
    ))
}

fn give_card(book: &Rulebook, state: &mut State, seat: Seat, face: Face) -> Result<Text, Text> {
    if book.content.cards.get(face.kind).is_none() || state.cards.len() >= limits::CARDS {
        return Err(cannot_give());
    }
    let face = complete_face(face, state);
    state.create_card(face, Place::Hand(seat));
    let number = seat_number(seat);
    let Text { en, zh } = book.title(face.kind);
    let corner = face.corner();
    Ok(text!(
        "Seat {number} is given {en} {corner}.",
        "{number}号位得到【{zh}】{corner}。"
    ))
}

fn give_skill(book: &Rulebook, state: &mut State, seat: Seat, skill: Name) -> Result<Text, Text> {
    let player = state.player(seat);
    if book.skills.get(skill).is_none() || player.skills.len() >= limits::SKILLS_PER_PLAYER {
        return Err(cannot_give());
    }
    if !player.has_skill(skill) {
        let skills_before = book.held_skills(player);
        state.grant(seat, skill);
        book.settle_skills(state, seat, &skills_before);
    }
    let player = state.player_mut(seat);
    player.forget_uses(skill);
    player.skill_states.retain(|(id, _)| *id != skill);
    let number = seat_number(seat);
    let Text { en, zh } = book.skill_title(skill);
    Ok(text!(
        "Seat {number} is given the skill {en}.",
        "{number}号位得到技能【{zh}】。"
    ))
}

fn cannot_give() -> Text {
    text!(
        "That is no longer loaded, or there is no room for it.",
        "该内容已不存在，或数量已达上限。"
    )
}

fn set_hp(state: &mut State, seat: Seat, hp: i32) -> Result<Text, Text> {
    if !(1..=limits::AMOUNT).contains(&hp) {
        return Err(text!(
            "Hp must be from 1 to {}.",
            "体力须在 1 至 {} 之间。",
            limits::AMOUNT
        ));
    }
    let player = state.player_mut(seat);
    let max_hp = player.max_hp.max(hp);
    player.hp = hp;
    player.max_hp = max_hp;
    let number = seat_number(seat);
    Ok(text!(
        "Seat {number} now has {hp}/{max_hp} hp.",
        "{number}号位的体力变为{hp}/{max_hp}。"
    ))
}

/// Equipment has a skill with its id, so cards come first, unless they are from a later pack.
fn read_gift(seat: Seat, what: &str, book: &Rulebook) -> Result<Adjustment, Diagnostic> {
    let is_later = |id| book.content.scopes.is_later(id);
    let by_id = book.skills.resolve(what, &[]);
    let meanings = by_id.iter().copied().chain(skills_named(what, book));
    let skill = meanings.min_by_key(|id| is_later(*id));
    let not_a_card = match (book.content.parse_card(what, &[]), skill) {
        (Ok(face), Some(skill)) if is_later(face.kind) && !is_later(skill) => {
            return Ok(Adjustment::Skill(seat, skill));
        }
        (Ok(face), _) => return Ok(Adjustment::Card(seat, face)),
        (Err(_), Some(skill)) => return Ok(Adjustment::Skill(seat, skill)),
        (Err(problem), None) => problem,
    };
    // The error that has a suggestion is the more useful one.
    match by_id {
        Err(not_a_skill) if not_a_card.help.is_empty() && !not_a_skill.help.is_empty() => {
            Err(not_a_skill)
        }
        _ => Err(not_a_card),
    }
}

/// By their name in either language.
fn skills_named(name: &str, book: &Rulebook) -> impl Iterator<Item = Name> {
    book.skills.ids().filter(move |id| {
        let Text { en, zh } = book.title(*id);
        en.eq_ignore_ascii_case(name) || zh == name
    })
}

/// A suit or rank left out is that of a copy in the deck, or else of the ace of spades.
fn complete_face(face: Face, state: &State) -> Face {
    const ACE: u8 = 1;
    let in_deck = state.cards.iter().map(|card| card.face);
    let copies = in_deck.filter(|copy| copy.matches(&face));
    copies.min().unwrap_or(Face {
        kind: face.kind,
        suit: face.suit.or(Some(Suit::Spade)),
        rank: face.rank.or(Some(ACE)),
    })
}
