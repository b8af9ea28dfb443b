//! The values that skills can modify passively, and what a modifier is asked about.

use crate::base::{Name, Seat};
use crate::engine::state::{Card, Value};

keywords! {
    // The comments are what editors and the reference show.
    pub enum Modifier {
        /// A number added to the hand limit.
        HandLimit = "hand_limit" "手牌上限",
        /// The number that the hand limit is based on in place of hp, which may be 0. Of several, the last counts.
        HandLimitBase = "hand_limit_base" "手牌上限基数",
        /// Yes or no: `query.card` doesn't count towards the hand limit.
        OutsideHandLimit = "outside_hand_limit" "不计入手牌上限",
        /// A number added to the player's distance to `query.other`.
        DistanceToOthers = "distance_to_others" "你与其他角色的距离",
        /// A number added to the distance from `query.other` to the player.
        DistanceFromOthers = "distance_from_others" "其他角色与你的距离",
        /// A number added to the attack range.
        AttackRange = "attack_range" "攻击范围",
        /// Yes or no: `query.other` is within the player's attack range, however far away.
        WithinAttackRange = "within_attack_range" "视为在攻击范围内",
        /// A number added to how far `query.card` reaches towards `query.other`; `math.huge` lifts the limit.
        CardRange = "card_range" "使用牌的距离限制",
        /// A number added to how often `query.card` may be used, with `query.other` as its first target if one is picked yet; `math.huge` lifts the limit.
        UseLimit = "use_limit" "使用次数上限",
        /// A number added to how many targets `query.card` may have.
        ExtraTargets = "extra_targets" "额外目标数",
        /// A number of further targets that `query.card` may have, but only among the players `query.other` for whom it is given.
        ExtraTargetsAmong = "extra_targets_among" "限定角色的额外目标数",
        /// Yes or no: the player can't use `query.card`.
        CannotUse = "cannot_use" "不能使用",
        /// Yes or no: the player can't respond with `query.card`.
        CannotRespond = "cannot_respond" "不能打出",
        /// Yes or no: the player can't answer `query.card`, neither to offset it for anybody nor with what its effect demands. `query.other` is its user, if it has one.
        CannotAnswer = "cannot_answer" "不能响应",
        /// Yes or no: the player can't choose to discard `query.card`.
        CannotDiscard = "cannot_discard" "不能弃置",
        /// Yes or no: `query.other` can't discard the player's `query.card`.
        CannotBeDiscarded = "cannot_be_discarded" "不能被其他角色弃置",
        /// Yes or no: the player can't target `query.other` with `query.card`.
        CannotTarget = "cannot_target" "不能指定目标",
        /// Yes or no: `query.card` can't target the player. `query.other` is its user, if it has one.
        CannotBeTargeted = "cannot_be_targeted" "不能成为目标",
        /// Yes or no: the player's armor has no effect, against anybody.
        ArmorIgnored = "armor_ignored" "防具无效",
        /// Yes or no: the armor of `query.other` has no effect within the player's cards, skills and damage. `query.card` is the card, if there is one.
        IgnoreArmor = "ignore_armor" "无视防具",
        /// Yes or no: the player's damage to `query.other` passes their shield, which stays. `query.card` is the card, if there is one.
        IgnoreShield = "ignore_shield" "无视护甲",
        /// Yes or no: the player's `query.skill` has no effect.
        SkillDisabled = "skill_disabled" "技能失效",
        /// A number added to the `limit` of each effect of the player's `query.skill` that has one; `math.huge` lifts it.
        SkillLimit = "skill_limit" "技能发动次数上限",
        /// Yes or no: the player's draws come from the bottom of the draw pile.
        DrawsFromBottom = "draws_from_bottom" "从牌堆底摸牌",
        /// Yes or no: the player can't reveal hidden generals, so none of their hidden skills is offered.
        CannotReveal = "cannot_reveal" "不能明置武将牌",
        /// The term that the table shows as the present rule text of the player's `query.skill`.
        SkillText = "skill_text" "技能描述",
        /// The id of the card that `query.card` counts as.
        CardName = "card_name" "牌名视为",
        /// The suit that `query.card` counts as having.
        CardSuit = "card_suit" "花色视为",
        /// The rank, from 1 to 13, that `query.card` counts as having.
        CardRank = "card_rank" "点数视为",
        /// The id of a card whose skill the player has while its slot is empty. It can't be a function.
        DefaultEquipment = "default_equipment" "视为装备着",
        /// The name of a pile, the player's or the game's, whose cards the player may use and respond with like hand cards. It can't be a function.
        PileAsHand = "pile_as_hand" "如手牌般使用或打出",
        /// Yes or no: `query.other` sees the player's hand. A plain `false` stands for `hand_hidden`.
        HandVisible = "hand_visible" "手牌可见",
        /// Yes or no: `query.other` sees the player's hand, but still picks from it blind.
        HandShared = "hand_shared" "共享手牌视野",
        /// Yes or no: the player doesn't see their own hand. They select its cards blind, and can't use or respond with them as they are.
        HandHidden = "hand_hidden" "手牌对自己不可见",
        /// A function that returns who answers the player's questions, or nil.
        DecidedBy = "decided_by" "由他人代为决定",
    }
}

impl Modifier {
    /// Whether a hidden general's counts while its player's options are worked out. One that
    /// decides who sees or answers something would do so before any reveal.
    pub fn can_be_supposed(self) -> bool {
        let is_about_knowledge = matches!(self, Modifier::HandHidden | Modifier::DecidedBy);
        !is_about_knowledge && !self.is_for_views() && self != Modifier::CannotReveal
    }

    /// Whether it can make legal what wouldn't be without it.
    pub fn can_allow(self) -> bool {
        !matches!(
            self,
            Modifier::CannotUse
                | Modifier::CannotRespond
                | Modifier::CannotAnswer
                | Modifier::IgnoreShield
                | Modifier::DrawsFromBottom
                | Modifier::CannotDiscard
                | Modifier::CannotBeDiscarded
                | Modifier::CannotTarget
                | Modifier::CannotBeTargeted
                | Modifier::DefaultEquipment
        )
    }

    /// Whether it changes only what players are shown, so that it is views that ask for it.
    pub fn is_for_views(self) -> bool {
        matches!(
            self,
            Modifier::SkillText | Modifier::HandVisible | Modifier::HandShared
        )
    }
}

/// What a modifier is asked about.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// Whose value it is.
    pub player: Seat,
    /// The far end of a distance, a card's target or user, or whoever looks at a hand.
    pub other: Option<Seat>,
    pub card: Option<&'a Card>,
    pub skill: Option<Name>,
}

impl<'a> Query<'a> {
    /// A query about a player alone.
    pub fn about(player: Seat) -> Query<'a> {
        Query {
            player,
            other: None,
            card: None,
            skill: None,
        }
    }

    pub fn between(player: Seat, other: Seat) -> Query<'a> {
        Query {
            other: Some(other),
            ..Query::about(player)
        }
    }

    /// The same query, about a card too.
    pub fn with(self, card: &'a Card) -> Query<'a> {
        Query {
            card: Some(card),
            ..self
        }
    }
}

/// Reads a script's result as a word.
pub fn as_word(value: &Value) -> Option<Name> {
    match value {
        Value::Word(word) => Some(*word),
        _ => None,
    }
}

/// Reads a script's result as a player.
pub fn as_player(value: &Value) -> Option<Seat> {
    match value {
        Value::Player(seat) => Some(*seat),
        _ => None,
    }
}
