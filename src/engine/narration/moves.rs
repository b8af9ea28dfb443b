//! Words for cards that move.

use super::Narrator;
use crate::base::Seat;
use crate::engine::content::Face;
use crate::engine::state::{Place, Reason};

pub(super) struct Movement {
    pub from: Place,
    pub to: Place,
    pub reason: Reason,
    pub by: Option<Seat>,
    pub bottom: bool,
}

impl Narrator {
    /// The faces if they were seen, and else how many.
    pub(super) fn seen_cards(&self, faces: &[Face], count: usize) -> String {
        if faces.is_empty() {
            self.card_count(count)
        } else {
            self.faces(faces)
        }
    }

    pub fn place(&self, place: Place) -> String {
        let who = place
            .holder()
            .map(|seat| self.seat(seat))
            .unwrap_or_default();
        match place {
            Place::DrawPile => say!(self, "the draw pile", "牌堆"),
            Place::DiscardPile => say!(self, "the discard pile", "弃牌堆"),
            Place::Processing => say!(self, "the table", "处理区"),
            Place::Void => say!(self, "outside the game", "游戏外"),
            Place::Hand(_) => say!(self, "{who}'s hand", "{who}的手牌"),
            Place::Equipment(_) => say!(self, "{who}'s equipment", "{who}的装备区"),
            Place::Delayed(_) => say!(self, "{who}'s delayed tricks", "{who}的判定区"),
            Place::Pile(_, pile) => {
                say!(self, "{who}'s pile \"{}\"", "{who}的“{}”", self.word(pile))
            }
        }
    }

    /// `None` for a move that the line about a use, response, judgement or pindian tells.
    pub(super) fn movement(
        &self,
        Movement {
            from,
            to,
            reason,
            by,
            bottom,
        }: Movement,
        cards: &str,
    ) -> Option<String> {
        let (source, destination) = (self.place(from), self.place(to));
        let holder = from.holder().map(|seat| self.seat(seat));
        let receiver = to.holder().map(|seat| self.seat(seat)).unwrap_or_default();
        Some(match (from, to, reason, holder) {
            (
                _,
                Place::Processing,
                Reason::Use | Reason::Respond | Reason::Judge | Reason::Pindian,
                _,
            )
            | (Place::Delayed(_), Place::Processing, Reason::Put, _)
            | (Place::Processing, Place::Equipment(_) | Place::Delayed(_), Reason::Use, _)
            | (Place::Processing, Place::DiscardPile, ..) => return None,
            (Place::DrawPile, Place::Hand(_), Reason::Draw, _) => {
                say!(self, "{receiver} draws {cards}", "{receiver}摸了{cards}")
            }
            (_, Place::DiscardPile, Reason::Recast, Some(who)) => {
                say!(self, "{who} recasts {cards}", "{who}重铸{cards}")
            }
            (_, Place::DiscardPile, Reason::Discard, Some(who)) => {
                match by.filter(|by| Some(*by) != from.holder()) {
                    Some(by) => say!(
                        self,
                        "{} discards {cards} from {source}",
                        "{}从{source}中弃置{cards}",
                        self.seat(by)
                    ),
                    None => say!(self, "{who} discards {cards}", "{who}弃置{cards}"),
                }
            }
            (_, Place::Hand(_), Reason::Give, Some(who)) if from.holder() != to.holder() => {
                say!(
                    self,
                    "{who} gives {cards} to {receiver}",
                    "{who}将{cards}交给{receiver}"
                )
            }
            (Place::Processing, Place::Hand(_), ..) => {
                say!(self, "{receiver} gets {cards}", "{receiver}获得{cards}")
            }
            (_, Place::Hand(_), ..) => {
                say!(
                    self,
                    "{receiver} gets {cards} from {source}",
                    "{receiver}从{source}中获得{cards}"
                )
            }
            (Place::Processing, Place::Equipment(_), ..) => {
                say!(self, "{receiver} equips {cards}", "{receiver}装备了{cards}")
            }
            (Place::Processing, Place::Delayed(_), ..) => {
                say!(
                    self,
                    "{cards} now lies before {receiver}",
                    "{cards}置入{destination}"
                )
            }
            (Place::DrawPile, Place::Processing, ..) => {
                say!(self, "From the draw pile: {cards}", "从牌堆中取出{cards}")
            }
            (_, Place::DrawPile, ..) => {
                let end = if bottom {
                    say!(self, "under the draw pile", "牌堆底")
                } else {
                    say!(self, "on top of the draw pile", "牌堆顶")
                };
                match by.map(|seat| self.seat(seat)) {
                    Some(by) => say!(self, "{by} puts {cards} {end}", "{by}将{cards}置于{end}"),
                    None => say!(self, "Put {end}: {cards}", "{cards}置于{end}"),
                }
            }
            (_, Place::DiscardPile, _, Some(who)) => {
                say!(self, "{who} loses {cards}", "{who}的{cards}进入弃牌堆")
            }
            _ => say!(
                self,
                "From {source} to {destination}: {cards}",
                "{cards}从{source}移至{destination}"
            ),
        })
    }
}
