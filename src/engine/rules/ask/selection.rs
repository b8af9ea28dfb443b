//! What may be added to a partial selection, and whether it is complete.

use std::cell::Cell;

use crate::base::{Seat, Text};
use crate::engine::rules::{
    Arg, Bounds, Game, Likeness, Offer, Quality, Reach, Request, Selection, TargetRule, limits,
};
use crate::engine::state::{Card, CardId, CardIds, Handler, SeatList, State};

/// What may be added to a partial selection: cards come before targets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Next {
    pub cards: CardIds,
    pub targets: SeatList,
    /// How many targets go with the cards selected so far.
    pub target_count: Bounds,
    /// The selection is a legal answer as it stands.
    pub complete: bool,
}

impl Game {
    pub fn selecting<'a>(
        &'a self,
        seat: Seat,
        request: Option<&'a Request>,
        offer: &'a Offer,
    ) -> SelectionSearch<'a> {
        SelectionSearch {
            game: self,
            seat,
            request,
            offer,
            nodes: Cell::new(0),
        }
    }

    pub fn can_complete(&self, seat: Seat, request: Option<&Request>, offer: &Offer) -> bool {
        offer.pool.len() >= offer.cards.min
            && self
                .selecting(seat, request, offer)
                .complete(&Selection::default())
                .is_some()
    }

    /// The part of a rule for targets that is the same for skills and cards.
    pub fn admits_target(
        &self,
        rule: &TargetRule,
        seat: Seat,
        target: Seat,
        extra_reach: impl Fn() -> i32,
    ) -> bool {
        let within = |reach: i32| {
            let distance = self.distance(seat, target);
            distance <= reach + extra_reach()
        };
        rule.among.contains(target)
            && !(rule.others && target == seat)
            && self.read(|state| {
                let player = state.player(target);
                player.is_alive()
                    && rule
                        .wounded
                        .is_none_or(|wounded| wounded == (player.hp < player.max_hp))
                    && rule.gender.is_none_or(|gender| gender == player.gender)
            })
            && rule
                .holding
                .is_none_or(|zones| !self.cards_in(target, zones).is_empty())
            && match rule.reach {
                Reach::Anywhere => true,
                Reach::AttackRange => target != seat && within(self.attack_range(seat)),
                Reach::Distance(reach) => within(reach),
            }
    }
}

pub struct SelectionSearch<'a> {
    game: &'a Game,
    seat: Seat,
    request: Option<&'a Request>,
    offer: &'a Offer,
    nodes: Cell<u32>,
}

/// The choice of targets, once the cards are settled.
struct Targeting {
    count: Bounds,
    card: Option<Card>,
}

impl SelectionSearch<'_> {
    fn passes(&self, test: Option<Handler>, candidate: Option<Arg>, choice: &Selection) -> bool {
        let (Some(frame), Some(_)) = (self.offer.frame, test) else {
            return true;
        };
        let all = [
            Some(Arg::Player(frame.actor)),
            candidate,
            Some(Arg::Choice(self.seat, choice)),
            self.offer.event.map(Arg::Event),
        ];
        let args: smallvec::SmallVec<[Arg; 4]> = all.into_iter().flatten().collect();
        self.game.passes(frame, test, &args)
    }

    fn admits_card(&self, choice: &Selection, card: CardId) -> bool {
        let visible = card.stand_in_number().is_none();
        choice.cards.len() < self.offer.cards.max
            && !choice.cards.contains(&card)
            && (!visible
                || self
                    .offer
                    .likeness
                    .is_none_or(|likeness| self.is_alike(likeness, choice, card))
                    && self.passes(self.offer.card_test, Some(Arg::Card(card)), choice))
    }

    fn is_alike(
        &self,
        Likeness { quality, same }: Likeness,
        choice: &Selection,
        card: CardId,
    ) -> bool {
        let (card, book) = (self.game.card(card), &self.game.book);
        choice
            .cards
            .iter()
            .filter(|chosen| chosen.stand_in_number().is_none())
            .all(|chosen| {
                let chosen = self.game.card(*chosen);
                let equal = match quality {
                    Quality::Suit => card.suit.zip(chosen.suit).map(|(a, b)| a == b),
                    Quality::Color => card.color.zip(chosen.color).map(|(a, b)| a == b),
                    Quality::Rank => card.rank.zip(chosen.rank).map(|(a, b)| a == b),
                    Quality::Name => {
                        Some(book.card(card.kind).family == book.card(chosen.kind).family)
                    }
                    Quality::Type => {
                        let [a, b] = [card.kind, chosen.kind]
                            .map(|kind| book.card(kind).card_type.category());
                        Some(a == b)
                    }
                };
                equal == Some(same)
            })
    }

    /// Runs `check` with the cards spent, if they are a legal set.
    fn with_cards<T>(&self, choice: &Selection, check: impl FnOnce(&Targeting) -> T) -> Option<T> {
        if !self.offer.cards.contains(choice.cards.len()) {
            return None;
        }
        self.game.spending(&choice.cards, || {
            let targeting = match (self.game.card_for(self.offer, &choice.cards), self.request) {
                (Some(card), Some(request)) => Targeting {
                    count: self.game.targets_to_pick(self.seat, &card, request)?,
                    card: Some(card),
                },
                _ if self.offer.target_per_card => Targeting {
                    count: Bounds::exactly(choice.cards.len()),
                    card: None,
                },
                _ => Targeting {
                    count: self.offer.targets,
                    card: None,
                },
            };
            Some(check(&targeting))
        })
    }

    fn admits_target(&self, targeting: &Targeting, choice: &Selection, target: Seat) -> bool {
        let rule = &self.offer.target_rule;
        choice.targets.len() < targeting.count.max
            && !choice.targets.contains(&target)
            && targeting
                .card
                .as_ref()
                .zip(self.request)
                .is_none_or(|(card, request)| {
                    self.game.may_pick(self.seat, card, request, choice, target)
                })
            && self.game.admits_target(rule, self.seat, target, || 0)
            && self.passes(rule.test, Some(Arg::Player(target)), choice)
    }

    fn is_complete(&self, targeting: &Targeting, choice: &Selection) -> bool {
        targeting.count.contains(choice.targets.len())
            && self.passes(self.offer.valid, None, choice)
    }

    pub fn target_count(&self, partial: &Selection) -> Option<Bounds> {
        self.with_cards(partial, |targeting| targeting.count)
    }

    pub fn first_target(&self, partial: &Selection, candidates: &[Seat]) -> Option<usize> {
        self.with_cards(partial, |targeting| {
            candidates
                .iter()
                .position(|seat| self.admits_target(targeting, partial, *seat))
        })?
    }

    /// For a selection whose cards are a legal set and whose targets are of a legal number.
    pub fn is_whole(&self, partial: &Selection) -> bool {
        self.offer.valid.is_none()
            || self.with_cards(partial, |targeting| self.is_complete(targeting, partial))
                == Some(true)
    }

    pub fn next(&self, partial: &Selection, prune: bool) -> Next {
        let mut next = Next::default();
        let leads_on = |grown: &mut Selection| {
            self.nodes.set(0);
            !prune || self.search_cards(grown, 0)
        };
        if partial.targets.is_empty() {
            let cards = self
                .offer
                .pool
                .iter()
                .copied()
                .filter(|card| self.admits_card(partial, *card));
            next.cards = cards.collect();
            next.cards.retain(|card| {
                let cards: CardIds = partial.cards.iter().copied().chain([*card]).collect();
                leads_on(&mut Selection {
                    cards,
                    ..partial.clone()
                })
            });
        }
        self.with_cards(partial, |targeting| {
            next.target_count = targeting.count;
            next.complete = self.is_complete(targeting, partial);
            let seats = self.game.read(State::seats);
            next.targets = seats
                .filter(|target| self.admits_target(targeting, partial, *target))
                .collect();
            next.targets.retain(|target| {
                let mut grown = partial.clone();
                grown.targets.push(*target);
                self.nodes.set(0);
                !prune || self.search_targets(targeting, &mut grown)
            });
        });
        next
    }

    pub fn complete(&self, partial: &Selection) -> Option<Selection> {
        if partial.option.is_some() || self.offer.options.is_empty() {
            let mut choice = partial.clone();
            return self.search_cards(&mut choice, 0).then_some(choice);
        }
        self.offer.options.iter().find_map(|option| {
            self.complete(&Selection {
                option: Some(*option),
                ..partial.clone()
            })
        })
    }

    fn has_nodes_left(&self) -> bool {
        self.nodes.set(self.nodes.get() + 1);
        self.nodes.get() <= limits::SEARCH_NODES
    }

    /// Grows `choice` into a legal answer with cards from `pool[first..]`, or leaves it as it was.
    fn search_cards(&self, choice: &mut Selection, first: usize) -> bool {
        if !self.has_nodes_left() {
            return false;
        }
        let enough = choice.cards.len() >= self.offer.cards.min;
        if enough
            && self.with_cards(&choice.clone(), |targeting| {
                self.search_targets(targeting, choice)
            }) == Some(true)
        {
            return true;
        }
        let pool = &self.offer.pool;
        if !choice.targets.is_empty()
            || choice.cards.len() + pool.len() - first < self.offer.cards.min
        {
            return false;
        }
        for (index, &card) in pool.iter().enumerate().skip(first) {
            if self.admits_card(choice, card) {
                choice.cards.push(card);
                // Only a script's test can make the order of cards matter.
                if self.search_cards(
                    choice,
                    if self.offer.card_test.is_some() {
                        0
                    } else {
                        index + 1
                    },
                ) {
                    return true;
                }
                choice.cards.pop();
            }
        }
        false
    }

    fn search_targets(&self, targeting: &Targeting, choice: &mut Selection) -> bool {
        if self.is_complete(targeting, choice) {
            return true;
        }
        if choice.targets.len() >= targeting.count.max || !self.has_nodes_left() {
            return false;
        }
        for target in self.game.read(State::seats) {
            if self.admits_target(targeting, choice, target) {
                choice.targets.push(target);
                if self.search_targets(targeting, choice) {
                    return true;
                }
                choice.targets.pop();
            }
        }
        false
    }

    /// Checks each pick in turn, and with `whole` that none is missing.
    pub fn check(&self, choice: &Selection, whole: bool) -> Result<(), Text> {
        let options = &self.offer.options;
        if choice
            .option
            .map_or(whole && !options.is_empty(), |option| {
                !options.contains(&option)
            })
        {
            return Err(text!("that is not one of the options", "没有这个选项"));
        }
        let mut partial = Selection {
            option: choice.option,
            ..Selection::default()
        };
        for &card in &choice.cards {
            if !self.offer.pool.contains(&card) || !self.admits_card(&partial, card) {
                return Err(text!("that card can't be selected", "不能选择这张牌"));
            }
            partial.cards.push(card);
        }
        if !whole && choice.targets.is_empty() {
            return Ok(());
        }
        if !self.offer.cards.contains(choice.cards.len()) {
            return Err(text!("too few cards are selected", "选择的牌不够"));
        }
        let seats = self.game.read(|state| state.players.len());
        let checked = self.with_cards(choice, |targeting| {
            for &target in &choice.targets {
                if target.index() >= seats || !self.admits_target(targeting, &partial, target) {
                    return Err(text!("that player can't be selected", "不能选择这名角色"));
                }
                partial.targets.push(target);
            }
            if whole && !self.is_complete(targeting, choice) {
                return Err(text!("the selection is not complete", "选择还不完整"));
            }
            Ok(())
        });
        checked.unwrap_or_else(|| {
            Err(text!(
                "that card can't be played now",
                "现在不能使用或打出这张牌"
            ))
        })
    }
}
