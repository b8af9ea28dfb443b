//! Lines of the log for cards that are used, shown, judged or compared, and for skills.

use super::Narrator;
use crate::base::{Name, Seat, Seats};
use crate::engine::content::Face;
use crate::engine::rules::PlayedCard;

impl Narrator {
    /// The faces if the reader has seen them, and otherwise how many cards there are.
    pub(super) fn faces_or_count(&self, faces: &[Face], count: usize) -> String {
        if faces.is_empty() {
            self.card_count(count)
        } else {
            self.faces(faces)
        }
    }

    /// A card with the skill that made it and the cards that it is made of, where those differ
    /// from the card itself.
    pub(super) fn played_card(&self, card: &PlayedCard) -> String {
        let name = self.title(card.face.kind);
        let parts = self.faces(&card.parts);
        let Some(skill) = card.via else {
            if card.parts.is_empty() || card.parts == [card.face] {
                return self.face(card.face);
            }
            return say!(self, "{name} (from {parts})", "{name}（原为{parts}）");
        };
        let skill = self.skill(skill);
        if card.parts.is_empty() {
            say!(self, "{name} (by {skill})", "{name}（通过{skill}）")
        } else {
            say!(
                self,
                "{name} (by {skill}, from {parts})",
                "{name}（通过{skill}，原为{parts}）"
            )
        }
    }

    pub(super) fn use_line(
        &self,
        user: Seat,
        card: &PlayedCard,
        targets: &[Seat],
        victim: Option<Seat>,
    ) -> String {
        let who = self.seat(user);
        let card = self.played_card(card);
        let against = match victim {
            Some(victim) => say!(self, ", against {}", "，指向{}", self.seat(victim)),
            None => String::new(),
        };
        if targets.is_empty() || targets == [user] {
            return say!(
                self,
                "{who} uses {card}{against}",
                "{who}使用{card}{against}"
            );
        }
        let targets = self.seats(targets);
        say!(
            self,
            "{who} uses {card} on {targets}{against}",
            "{who}对{targets}使用{card}{against}"
        )
    }

    pub(super) fn offset_line(&self, target: Option<Seat>, card: Name) -> String {
        let card = self.title(card);
        let Some(target) = target else {
            return say!(self, "{card} is offset", "{card}被抵消");
        };
        let who = self.seat(target);
        say!(
            self,
            "{card} is offset for {who}",
            "{card}对{who}的效果被抵消"
        )
    }

    pub(super) fn ineffective_line(&self, target: Option<Seat>, card: Name) -> String {
        let card = self.title(card);
        let Some(target) = target else {
            return say!(self, "{card} has no effect", "{card}无效");
        };
        let who = self.seat(target);
        say!(self, "{card} has no effect on {who}", "{card}对{who}无效")
    }

    /// `claimed_card` is the card that a conversion claims to make.
    pub(super) fn skill_line(
        &self,
        who: &str,
        skill: Name,
        targets: &[Seat],
        claimed_card: Option<Name>,
    ) -> String {
        let skill = self.skill(skill);
        let claim = match claimed_card {
            Some(card) => say!(self, " for {}", "，声明{}", self.title(card)),
            None => String::new(),
        };
        if targets.is_empty() {
            return say!(
                self,
                "{who} invokes {skill}{claim}",
                "{who}发动{skill}{claim}"
            );
        }
        let targets = self.seats(targets);
        say!(
            self,
            "{who} invokes {skill}{claim} on {targets}",
            "{who}对{targets}发动{skill}{claim}"
        )
    }

    pub(super) fn armed_effect_line(
        &self,
        who: &str,
        giver: Seat,
        skill: Name,
        targets: &[Seat],
    ) -> String {
        let giver = self.seat(giver);
        let skill = self.skill(skill);
        let aim = if targets.is_empty() {
            String::new()
        } else {
            say!(self, ", aimed at {}", "，目标为{}", self.seats(targets))
        };
        say!(
            self,
            "{giver}'s {skill} takes effect on {who}{aim}",
            "{giver}的{skill}对{who}生效{aim}"
        )
    }

    pub(super) fn show_line(&self, owner: Option<Seat>, cards: &str, seen_by: Seats) -> String {
        let owner = owner.map(|seat| self.seat(seat));
        // What a spectator may see is shown to everybody.
        let is_public = seen_by.includes_viewer(None);
        if is_public {
            return match owner {
                Some(who) => say!(self, "{who} shows {cards}", "{who}展示{cards}"),
                None => say!(self, "Revealed: {cards}", "亮出{cards}"),
            };
        }
        let viewers = self.list(seen_by.iter().map(|seat| self.seat(seat)));
        let whose = self.optional_in_brackets(owner.map(|who| say!(self, "{who}'s", "属于{who}")));
        say!(
            self,
            "Shown to {viewers}: {cards}{whose}",
            "{viewers}观看了{cards}{whose}"
        )
    }

    pub(super) fn judgement_line(
        &self,
        who: &str,
        card: Face,
        cause: Option<Name>,
        replaced_by: Option<Seat>,
    ) -> String {
        let card = self.face(card);
        if let Some(by) = replaced_by {
            let by = self.seat(by);
            return say!(
                self,
                "{by} changes {who}'s judgement to {card}",
                "{by}将{who}的判定牌改为{card}"
            );
        }
        let cause = self.cause_in_brackets(cause);
        say!(
            self,
            "{who}'s judgement{cause}: {card}",
            "{who}的判定牌{cause}：{card}"
        )
    }

    pub(super) fn pindian_line(
        &self,
        players: &[Seat],
        cards: &[Face],
        winner: Option<Seat>,
    ) -> String {
        let mut sides = Vec::new();
        for (player, card) in players.iter().zip(cards) {
            let who = self.seat(*player);
            let card = self.face(*card);
            sides.push(say!(self, "{who} with {card}", "{who}出{card}"));
        }
        let sides = self.list(sides);
        let winner = match winner {
            Some(seat) => self.seat(seat),
            None => say!(self, "nobody", "没有人"),
        };
        say!(
            self,
            "Pindian: {sides}; {winner} wins",
            "拼点：{sides}，{winner}赢"
        )
    }
}
