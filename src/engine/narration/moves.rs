//! Lines of the log for cards that move.

use super::Narrator;
use crate::base::Seat;
use crate::engine::state::{Place, Reason};

/// The fields of a `LogEvent::Move` that decide which sentence describes it.
pub(super) struct Movement {
    pub from: Place,
    pub to: Place,
    pub reason: Reason,
    pub by: Option<Seat>,
    /// Whether cards that go to the draw pile go under it.
    pub bottom: bool,
    pub is_scripted: bool,
}

impl Movement {
    /// Whether the line about a use, response, judgement or pindian already implies this move.
    fn is_implied(&self) -> bool {
        if self.is_scripted {
            return false;
        }
        match (self.from, self.to) {
            (from, Place::Processing) => match self.reason {
                Reason::Use | Reason::Respond | Reason::Judge | Reason::Pindian => true,
                Reason::Put => matches!(from, Place::Delayed(_)),
                _ => false,
            },
            (Place::Processing, Place::Equipment(_) | Place::Delayed(_)) => {
                self.reason == Reason::Use
            }
            (Place::Processing, Place::DiscardPile) => true,
            _ => false,
        }
    }
}

impl Narrator {
    fn place(&self, place: Place) -> String {
        match place {
            Place::DrawPile => say!(self, "the draw pile", "牌堆"),
            Place::DiscardPile => say!(self, "the discard pile", "弃牌堆"),
            Place::Processing => say!(self, "the table", "处理区"),
            Place::Void => say!(self, "outside the game", "游戏外"),
            Place::Hand(seat) => say!(self, "{}'s hand", "{}的手牌", self.seat(seat)),
            Place::Equipment(seat) => say!(self, "{}'s equipment", "{}的装备区", self.seat(seat)),
            Place::Delayed(seat) => {
                say!(self, "{}'s delayed tricks", "{}的判定区", self.seat(seat))
            }
            Place::GamePile(pile) => say!(self, "the pile \"{}\"", "“{}”", self.word(pile)),
            Place::Pile(seat, pile) => {
                let who = self.seat(seat);
                let pile = self.word(pile);
                say!(self, "{who}'s pile \"{pile}\"", "{who}的“{pile}”")
            }
        }
    }

    /// Returns `None` for a move that another line implies.
    pub(super) fn move_line(&self, movement: &Movement, cards: &str) -> Option<String> {
        if movement.is_implied() {
            return None;
        }
        let line = match (movement.from, movement.to) {
            (_, Place::Hand(receiver)) => self.move_to_hand(movement, receiver, cards),
            (_, Place::DrawPile) => self.move_to_draw_pile(movement, cards),
            (_, Place::DiscardPile) => self.move_to_discard_pile(movement, cards),
            (Place::Processing, Place::Equipment(receiver)) => {
                let receiver = self.seat(receiver);
                say!(self, "{receiver} equips {cards}", "{receiver}装备了{cards}")
            }
            (Place::Processing, Place::Delayed(receiver)) => {
                let receiver = self.seat(receiver);
                let destination = self.place(movement.to);
                say!(
                    self,
                    "{cards} now lies before {receiver}",
                    "{cards}置入{destination}"
                )
            }
            (Place::DrawPile, Place::Processing) => {
                say!(self, "From the draw pile: {cards}", "从牌堆中取出{cards}")
            }
            _ => self.other_move(movement, cards),
        };
        Some(line)
    }

    fn move_to_hand(&self, movement: &Movement, receiver_seat: Seat, cards: &str) -> String {
        let receiver = self.seat(receiver_seat);
        if movement.from == Place::DrawPile && movement.reason == Reason::Draw {
            return say!(self, "{receiver} draws {cards}", "{receiver}摸了{cards}");
        }
        if movement.reason == Reason::Give
            && let Some(giver) = movement.from.holder()
            && giver != receiver_seat
        {
            let giver = self.seat(giver);
            return say!(
                self,
                "{giver} gives {cards} to {receiver}",
                "{giver}将{cards}交给{receiver}"
            );
        }
        if movement.from == Place::Processing {
            return say!(self, "{receiver} gets {cards}", "{receiver}获得{cards}");
        }
        let source = self.place(movement.from);
        say!(
            self,
            "{receiver} gets {cards} from {source}",
            "{receiver}从{source}中获得{cards}"
        )
    }

    fn move_to_draw_pile(&self, movement: &Movement, cards: &str) -> String {
        if let (Place::Hand(seat), Reason::Swap) = (movement.from, movement.reason)
            && !movement.is_scripted
        {
            let who = self.seat(seat);
            return say!(
                self,
                "{who} shuffles {cards} back into the draw pile",
                "{who}将{cards}洗回牌堆"
            );
        }
        let end = if movement.bottom {
            say!(self, "under the draw pile", "牌堆底")
        } else {
            say!(self, "on top of the draw pile", "牌堆顶")
        };
        match movement.by {
            Some(by) => {
                let by = self.seat(by);
                say!(self, "{by} puts {cards} {end}", "{by}将{cards}置于{end}")
            }
            None => say!(self, "Put {end}: {cards}", "{cards}置于{end}"),
        }
    }

    fn move_to_discard_pile(&self, movement: &Movement, cards: &str) -> String {
        let Some(holder) = movement.from.holder() else {
            return self.other_move(movement, cards);
        };
        let who = self.seat(holder);
        match (movement.reason, movement.by) {
            (Reason::Recast, _) => say!(self, "{who} recasts {cards}", "{who}重铸{cards}"),
            (Reason::Discard, Some(by)) if by != holder => {
                let by = self.seat(by);
                let source = self.place(movement.from);
                say!(
                    self,
                    "{by} discards {cards} from {source}",
                    "{by}从{source}中弃置{cards}"
                )
            }
            (Reason::Discard, _) => say!(self, "{who} discards {cards}", "{who}弃置{cards}"),
            _ => say!(self, "{who} loses {cards}", "{who}的{cards}进入弃牌堆"),
        }
    }

    fn other_move(&self, movement: &Movement, cards: &str) -> String {
        let source = self.place(movement.from);
        let destination = self.place(movement.to);
        say!(
            self,
            "From {source} to {destination}: {cards}",
            "{cards}从{source}移至{destination}"
        )
    }
}
