//! Design aids: changes made straight to a checkpoint, which set off no skill.

use crate::base::source::Diagnostic;
use crate::base::{Name, Seat, Text};
use crate::engine::content::{Face, Suit};
use crate::engine::rules::{Rulebook, limits};
use crate::engine::state::{Place, State};
use crate::protocol::Aid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Adjustment {
    /// A new card for the hand.
    Card(Seat, Face),
    /// Giving a skill that is already held makes it unused again.
    Skill(Seat, Name),
    /// Max hp rises with it if need be.
    Hp(Seat, i32),
}

impl Adjustment {
    /// An aid that names no seat is for `own_seat`.
    pub(super) fn read(
        aid: &Aid,
        own_seat: Option<Seat>,
        book: &Rulebook,
    ) -> Result<Adjustment, Diagnostic> {
        let whose = |seat: &Option<Seat>| seat.or(own_seat).unwrap_or_default();
        match aid {
            Aid::Give { seat, what } => gift(whose(seat), what, book),
            Aid::Hp { seat, hp } => Ok(Adjustment::Hp(whose(seat), *hp)),
            Aid::Rewind | Aid::Reload => Err(Diagnostic::error(text!(
                "That is no aid.",
                "这不是辅助命令。"
            ))),
        }
    }

    /// Says what it did, or why it did nothing.
    pub(super) fn apply(self, book: &Rulebook, state: &mut State) -> Result<Text, Text> {
        let (Adjustment::Card(seat, _) | Adjustment::Skill(seat, _) | Adjustment::Hp(seat, _)) =
            self;
        let number = seat.index() + 1;
        if !state
            .players
            .get(seat.index())
            .is_some_and(|player| player.is_alive())
        {
            return Err(text!(
                "No living player has seat {number}.",
                "{number}号位没有存活的角色。"
            ));
        }
        match self {
            Adjustment::Card(_, face)
                if book.content.cards.get(face.kind).is_some()
                    && state.cards.len() < limits::CARDS =>
            {
                let face = fill_in(face, state);
                state.create_card(face, Place::Hand(seat));
                let (Text { en, zh }, corner) = (book.title(face.kind), face.corner());
                Ok(text!(
                    "Seat {number} is given {en} {corner}.",
                    "{number}号位得到【{zh}】{corner}。"
                ))
            }
            Adjustment::Skill(_, skill)
                if book.skills.get(skill).is_some()
                    && state.player(seat).skills.len() < limits::SKILLS_PER_PLAYER =>
            {
                if !state.player(seat).holds(skill) {
                    state.grant(seat, skill);
                }
                state.player_mut(seat).forget_uses(skill);
                let Text { en, zh } = book.title(skill);
                Ok(text!(
                    "Seat {number} is given the skill {en}.",
                    "{number}号位得到技能【{zh}】。"
                ))
            }
            Adjustment::Card(..) | Adjustment::Skill(..) => Err(text!(
                "That is no longer loaded, or there is no room for it.",
                "该内容已不存在，或数量已达上限。"
            )),
            Adjustment::Hp(_, hp @ 1..=limits::AMOUNT) => {
                let player = state.player_mut(seat);
                let max_hp = player.max_hp.max(hp);
                (player.hp, player.max_hp) = (hp, max_hp);
                Ok(text!(
                    "Seat {number} now has {hp}/{max_hp} hp.",
                    "{number}号位的体力变为{hp}/{max_hp}。"
                ))
            }
            Adjustment::Hp(..) => Err(text!(
                "Hp must be from 1 to {}.",
                "体力须在 1 至 {} 之间。",
                limits::AMOUNT
            )),
        }
    }
}

/// Equipment has a skill with its id, so cards come first.
fn gift(seat: Seat, what: &str, book: &Rulebook) -> Result<Adjustment, Diagnostic> {
    let not_a_card = match book.content.parse_card(what, &[]) {
        Ok(face) => return Ok(Adjustment::Card(seat, face)),
        Err(problem) => problem,
    };
    let is_named = |Text { en, zh }: Text| en.eq_ignore_ascii_case(what) || zh == what;
    let by_name = book
        .skills
        .iter()
        .map(|(id, _)| id)
        .find(|id| is_named(book.title(*id)));
    match (book.skills.resolve(what, &[]), by_name) {
        (Ok(skill), _) | (_, Some(skill)) => Ok(Adjustment::Skill(seat, skill)),
        (Err(not_a_skill), _) if not_a_card.help.is_empty() && !not_a_skill.help.is_empty() => {
            Err(not_a_skill)
        }
        _ => Err(not_a_card),
    }
}

/// A suit or rank left out is that of a copy in the deck, or else of the ace of spades.
fn fill_in(face: Face, state: &State) -> Face {
    let copies = state
        .cards
        .iter()
        .map(|card| card.face)
        .filter(|copy| copy.matches(&face));
    copies.min().unwrap_or(Face {
        suit: face.suit.or(Some(Suit::Spade)),
        rank: face.rank.or(Some(1)),
        ..face
    })
}
