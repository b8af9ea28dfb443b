//! Whether a card may be used or responded with, and on whom.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::content::CardType;
use crate::engine::rules::skills::listeners::Listener;
use crate::engine::rules::{
    Action, Aiming, Arg, Bounds, Conversion, Count, EffectKind, ExtraTargets, Game, HandlerContext,
    Modifier, Offer, Pattern, Purpose, Query, Reach, Relation, Request, Selection, TargetRule,
};
use crate::engine::state::{Card, CardId, Handler, Place, SeatList, State};

/// A card that names a victim needs two picks: its target, then the victim.
const TARGET_AND_VICTIM: usize = 2;

impl Game {
    /// The listener's effect, if it is a conversion.
    pub fn conversion(&self, listener: &Listener) -> Option<&Conversion> {
        match &self.effect(listener).kind {
            EffectKind::Convert(conversion) => Some(conversion),
            _ => None,
        }
    }

    /// The `attempt` of the listener's effect, if it is a conversion that has one.
    pub fn attempt_handler(&self, listener: &Listener) -> Option<Handler> {
        self.conversion(listener)?.attempt
    }

    /// The card that an offer would use or respond with, if these cards were selected.
    pub fn card_for(&self, offer: &Offer, cards: &[CardId]) -> Option<Card> {
        match &offer.action {
            Action::Play => cards.first().map(|card| self.card(*card)),
            Action::Aim(_) => offer.card.as_deref().cloned(),
            Action::Convert(listener, kind) => {
                let via = Some(self.book.script(listener.script).title);
                // Cards that are discarded are a cost, not parts of the card.
                let conversion = self.conversion(listener)?;
                // Unseen cards become parts only once the answer is in.
                let is_blind = cards.iter().any(|card| card.stand_in_number().is_some());
                let is_virtual = offer.discards || conversion.is_virtual || is_blind;
                let parts = if is_virtual { &[] } else { cards };
                if conversion.face_down {
                    Some(Card {
                        parts: parts.into(),
                        ..Card::virtual_of(*kind, via)
                    })
                } else {
                    Some(self.convert(*kind, via, parts))
                }
            }
            _ => None,
        }
    }

    /// The player who must be the first target of an offer's card, if its conversion says so.
    #[inline]
    pub(super) fn required_first_target(&self, offer: &Offer) -> Option<Seat> {
        let Action::Convert(listener, _) = &offer.action else {
            return None;
        };
        if !self.conversion(listener)?.on_owner {
            return None;
        }
        Some(offer.context?.actor)
    }

    /// The card of a kind that the skill `via` makes out of physical cards.
    pub fn convert(&self, kind: Name, via: Option<Name>, cards: &[CardId]) -> Card {
        let parts: SmallVec<[Card; 2]> = cards.iter().map(|card| self.card(*card)).collect();
        Card::made_of(kind, via, &parts)
    }

    /// Whether a player may answer a request with a card, leaving its targets aside.
    fn may_play(&self, seat: Seat, card: &Card, request: &Request) -> bool {
        if !self.matches(&request.wanted, card) {
            return false;
        }
        if request.purpose == Purpose::Respond {
            return self.can_respond(seat, card);
        }
        let rules = self.book.card_rules(card.kind);
        if request.purpose == Purpose::Play
            && rules.limit.is_some()
            && !self.has_uses_left(seat, card)
        {
            return false;
        }
        if rules.script.is_some_and(|script| self.is_broken(script)) {
            return false;
        }
        !self.modifier_applies(Modifier::CannotUse, &Query::about(seat).with(card))
    }

    pub fn can_respond(&self, seat: Seat, card: &Card) -> bool {
        !self.modifier_applies(Modifier::CannotRespond, &Query::about(seat).with(card))
    }

    /// How many players the user has to pick, or `None` if the card can't be played.
    pub fn targets_to_pick(&self, seat: Seat, card: &Card, request: &Request) -> Option<Bounds> {
        let nobody = Bounds::exactly(0);
        let mut fixed_targets = request.targets.iter().copied();
        if !follows_target_rule(request) {
            let is_legal = self.may_play(seat, card, request)
                && fixed_targets.all(|target| !self.is_protected(Some(seat), card, target));
            return is_legal.then_some(nobody);
        }

        let rules = self.book.card_rules(card.kind);
        let (aiming, _) = rules.aiming?;
        if !self.may_play(seat, card, request) {
            return None;
        }
        if matches!(aiming, Aiming::Picked(_)) && rules.victim.is_some() {
            return Some(Bounds::exactly(TARGET_AND_VICTIM));
        }
        if !request.targets.is_empty() {
            let is_legal = fixed_targets.all(|target| self.may_target(seat, card, request, target));
            if !is_legal {
                return None;
            }
            return self.extra_target_bounds(seat, card, request);
        }
        match aiming {
            Aiming::Picked(count) => Some(self.target_bounds(seat, card, request, count)),
            Aiming::User | Aiming::Everyone => {
                let has_target = self.automatic_targets(seat, card).next().is_some();
                has_target.then_some(nobody)
            }
        }
    }

    /// The number of targets that a card declares, with the extra ones that skills allow.
    fn target_bounds(&self, seat: Seat, card: &Card, request: &Request, count: Count) -> Bounds {
        let mut bounds = self.declared_bounds(seat, card, count);
        let extra = self.extra_target_count(seat, card, request);
        bounds.max = bounds.max.saturating_add_signed(extra).max(bounds.min);
        bounds
    }

    pub(super) fn declared_bounds(&self, seat: Seat, card: &Card, count: Count) -> Bounds {
        let script = self.book.card_rules(card.kind).script;
        let context = script.map(|script| HandlerContext::new(script, seat));
        self.evaluate_count(count, context)
    }

    pub fn extra_target_count(&self, seat: Seat, card: &Card, request: &Request) -> isize {
        if request.extra_targets == ExtraTargets::Forbidden {
            return 0;
        }
        self.free_extra_targets(seat, card) + self.reserved_extra_targets(seat, card)
    }

    /// How many players may be picked beside the targets that a request fixes. It is `None` if the
    /// request is only for those, and there can be none.
    fn extra_target_bounds(&self, seat: Seat, card: &Card, request: &Request) -> Option<Bounds> {
        let mut max = 0;
        if let Some((Aiming::Picked(count), _)) = self.book.card_rules(card.kind).aiming
            && let Ok(extra @ 1..) = usize::try_from(self.extra_target_count(seat, card, request))
        {
            let most = self
                .declared_bounds(seat, card, count)
                .max
                .saturating_add(extra);
            max = most.saturating_sub(request.targets.len()).min(extra);
        }
        let min = usize::from(request.extra_targets == ExtraTargets::Asked);
        (min <= max).then_some(Bounds { min, max })
    }

    /// Whether the request demands targets for the card, so that any picked ones are extra. A card
    /// that names a victim has both its players picked, whatever is demanded.
    pub fn has_demanded_targets(&self, card: &Card, request: &Request) -> bool {
        !request.targets.is_empty() && self.book.card_rules(card.kind).victim.is_none()
    }

    /// The players picked for a card, after the targets that the request demands. It is empty if
    /// nobody is picked.
    pub fn with_demanded_targets(
        &self,
        card: &Card,
        request: &Request,
        picked: &[Seat],
    ) -> SeatList {
        let mut targets = SeatList::new();
        if !picked.is_empty() && self.has_demanded_targets(card, request) {
            targets.extend_from_slice(&request.targets);
        }
        targets.extend_from_slice(picked);
        targets
    }

    /// The targets that a card has without being picked, because the request or the card fixes
    /// them.
    pub fn fixed_targets(&self, seat: Seat, card: &Card, request: &Request) -> SeatList {
        if request.targets.is_empty() && follows_target_rule(request) {
            self.automatic_targets(seat, card).collect()
        } else {
            request.targets.clone()
        }
    }

    /// The legal targets of a card that is aimed at its user or at everyone.
    pub fn automatic_targets(&self, seat: Seat, card: &Card) -> impl Iterator<Item = Seat> {
        let candidates = match self.book.card_rules(card.kind).aiming {
            Some((Aiming::User, _)) => SeatList::from_slice(&[seat]),
            Some((Aiming::Everyone, _)) => self.read(State::action_order),
            _ => SeatList::new(),
        };
        let ignore_range = false;
        candidates.into_iter().filter(move |target| {
            self.is_legal_target(seat, card, *target, ignore_range, &Selection::default())
        })
    }

    /// Whether `target` may be the next player picked for a card.
    pub fn may_pick(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        selection: &Selection,
        target: Seat,
    ) -> bool {
        let rules = self.book.card_rules(card.kind);
        // For a card that names a victim, the second pick is that victim and not a target.
        if selection.targets.len() == 1
            && rules.victim.is_some()
            && let Some(script) = rules.script
        {
            let args = target_test_args(seat, target, selection);
            return self.is_alive(target)
                && self.passes(HandlerContext::new(script, seat), rules.victim, &args);
        }
        if self.has_reserved_extra_targets(seat)
            && !self.respects_reserved_places(seat, card, request, selection, target)
        {
            return false;
        }
        if self.has_demanded_targets(card, request) {
            // The card's own rule sees an extra target as following the demanded ones.
            let mut so_far = selection.clone();
            so_far.targets.insert_from_slice(0, &request.targets);
            return !request.targets.contains(&target)
                && self.is_legal_target(seat, card, target, request.ignore_range, &so_far);
        }
        let is_limited = request.purpose == Purpose::Play && selection.targets.is_empty();
        (request.among.contains(target) || self.may_be_extra(seat, card, request, selection))
            && (request.targets.is_empty() || request.targets.contains(&target))
            && self.is_legal_target(seat, card, target, request.ignore_range, selection)
            && (!is_limited || self.is_within_limit(seat, card, target))
    }

    /// Whether the next pick may be an extra target, who needn't be among those that the request
    /// names. The card must have its own targets first.
    fn may_be_extra(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        selection: &Selection,
    ) -> bool {
        let Some((Aiming::Picked(count), _)) = self.book.card_rules(card.kind).aiming else {
            return false;
        };
        let picked = &selection.targets;
        let outsiders = picked.iter().filter(|seat| !request.among.contains(**seat));
        picked.len() >= self.declared_bounds(seat, card, count).min.max(1)
            && (outsiders.count() as isize) < self.extra_target_count(seat, card, request)
    }

    /// Whether a card could target a player, with nobody else picked.
    fn may_target(&self, seat: Seat, card: &Card, request: &Request, target: Seat) -> bool {
        let nothing_selected = Selection::default();
        self.is_legal_target(seat, card, target, request.ignore_range, &nothing_selected)
    }

    /// Tests a target against the card's own rule and against the skills that forbid it.
    pub fn is_legal_target(
        &self,
        seat: Seat,
        card: &Card,
        target: Seat,
        ignore_range: bool,
        selection: &Selection,
    ) -> bool {
        let rules = self.book.card_rules(card.kind);
        let Some((_, mut rule)) = rules.aiming else {
            return false;
        };
        if ignore_range {
            // Nobody is within their own attack range, and lifting the range doesn't change that.
            if matches!(rule.reach, Reach::AttackRange) {
                rule.others = true;
            }
            rule.reach = Reach::Anywhere;
        }
        let query = Query::between(seat, target).with(card);
        let extra_reach = || self.modifier_total(Modifier::CardRange, &query);
        if !self.fits_target_rule(&rule, seat, target, extra_reach)
            || !self.has_place_for(target, card.kind)
            || self.is_protected(Some(seat), card, target)
        {
            return false;
        }
        rules.script.is_none_or(|script| {
            let args = target_test_args(seat, target, selection);
            self.passes(HandlerContext::new(script, seat), rule.test, &args)
        })
    }

    /// Tests the part of a rule for targets that is data, which is the same for skills and cards.
    /// `extra_reach` is called only if the distance matters.
    pub(super) fn fits_target_rule(
        &self,
        rule: &TargetRule,
        seat: Seat,
        target: Seat,
        extra_reach: impl Fn() -> i32,
    ) -> bool {
        if !rule.among.contains(target) || (rule.others && target == seat) {
            return false;
        }
        let fits_status = self.read(|state| {
            let player = state.player(target);
            let is_wounded = player.hp < player.max_hp;
            player.is_alive()
                && rule.wounded.is_none_or(|wounded| wounded == is_wounded)
                && rule
                    .gender
                    .is_none_or(|gender| gender == self.gender_of(target))
        });
        let fits_relation = match rule.relation {
            None => true,
            Some(Relation::Ally) => self.are_allies(seat, target),
            Some(Relation::Enemy) => self.are_enemies(seat, target),
        };
        if !fits_status || !fits_relation {
            return false;
        }
        if let Some(zones) = rule.holding
            && self.cards_in(target, zones).is_empty()
        {
            return false;
        }
        let reach = match rule.reach {
            Reach::Anywhere => return true,
            Reach::AttackRange if target == seat => return false,
            Reach::AttackRange => self.attack_range(seat),
            Reach::Distance(reach) => reach,
        };
        if self.distance(seat, target) <= reach + extra_reach() {
            return true;
        }
        matches!(rule.reach, Reach::AttackRange) && self.counts_as_in_attack_range(seat, target)
    }

    /// Whether a skill forbids the card to target the player. A card that is only being put in
    /// front of them has no user.
    pub fn is_protected(&self, user: Option<Seat>, card: &Card, target: Seat) -> bool {
        let about_target = Query {
            other: user,
            ..Query::about(target).with(card)
        };
        if self.modifier_applies(Modifier::CannotBeTargeted, &about_target) {
            return true;
        }
        user.is_some_and(|user| {
            let about_user = Query::between(user, target).with(card);
            self.modifier_applies(Modifier::CannotTarget, &about_user)
        })
    }

    /// Equipment needs its slot, which may be full. A judgement zone holds one delayed trick of a
    /// name. Other cards need no place.
    pub fn has_place_for(&self, seat: Seat, kind: Name) -> bool {
        let card_type = self.book.card(kind).card_type;
        if let Some(slot) = card_type.slot() {
            self.read(|state| state.player(seat).slots[slot]) > 0
        } else if card_type == CardType::DelayedTrick {
            let delayed = self.cards_at(Place::Delayed(seat));
            delayed.iter().all(|id| self.printed_card(*id).kind != kind)
        } else {
            true
        }
    }

    /// Whether equipment or a delayed trick could be put in front of a player without replacing
    /// anything.
    pub fn can_receive(&self, seat: Seat, card: &Card) -> bool {
        let card_type = self.book.card(card.kind).card_type;
        if let Some(slot) = card_type.slot() {
            let capacity = usize::from(self.read(|state| state.player(seat).slots[slot]));
            return self.is_alive(seat) && self.cards_in_slot(seat, card_type).len() < capacity;
        }
        card_type == CardType::DelayedTrick
            && !self.is_protected(None, card, seat)
            && self.is_alive(seat)
            && self.has_place_for(seat, card.kind)
    }

    /// Whether a script could have `seat` use a card, on `target` or else on anyone.
    pub fn can_use(
        &self,
        seat: Seat,
        card: &Card,
        target: Option<Seat>,
        ignore_range: bool,
    ) -> bool {
        if !self.is_alive(seat) {
            return false;
        }
        let request = Request {
            ignore_range,
            ..Request::new(Purpose::Use, Pattern::default())
        };
        self.with_cards_spent(&card.parts, || match target {
            Some(target) => {
                self.may_play(seat, card, &request) && self.may_target(seat, card, &request, target)
            }
            None => self.can_complete(seat, Some(&request), &aim_offer(card)),
        })
    }
}

/// Whether the card's own rule for targets applies. It doesn't to a response, or to a card that
/// offsets or rescues, whose targets the request alone decides.
fn follows_target_rule(request: &Request) -> bool {
    matches!(request.purpose, Purpose::Play | Purpose::Use)
}

/// The arguments of a card's function that tests a target or a victim.
fn target_test_args(user: Seat, target: Seat, selection: &Selection) -> [Arg<'_>; 3] {
    [
        Arg::Player(user),
        Arg::Player(target),
        Arg::Selection(user, selection),
    ]
}

/// The offer to pick targets for a card that is already at hand.
pub fn aim_offer(card: &Card) -> Offer {
    Offer {
        card: Some(Box::new(card.clone())),
        ..Offer::new(Action::Aim(card.kind))
    }
}
