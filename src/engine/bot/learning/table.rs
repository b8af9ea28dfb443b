//! Training tables: a few players in the middle of a game, most of whom have the subject.

use std::ops::RangeInclusive;

use super::subject::LessonSubject;
use crate::base::{Keyword, Name, Random, Seat, Seats};
use crate::engine::bot::lesson::Decision;
use crate::engine::content::{CardType, Face, Gender, ModeInfo, Suit, options_that_are_on};
use crate::engine::rules::{CardSelection, Count, GameSetup, Pool, Rulebook, SeatSetup};
use crate::engine::state::{CardId, Lasts, NoteKey, Opening, Place, Player, SkillState, State};

/// The fewest players with an ally, an enemy and a bystander for everyone.
const PREFERRED_PLAYER_COUNT: usize = 4;
/// The most kinds of card that are added to the deck from the subject's own pack, and how many
/// cards of each.
const MAX_OWN_KINDS: usize = 12;
const COPIES_PER_OWN_KIND: usize = 2;
/// How many copies of the subject a player starts with in hand, if it is a card.
const SUBJECT_CARDS_IN_HAND: usize = 2;
/// A player gets the marks and piled cards to pay for an effect this many times.
const PAYMENTS_SUPPLIED: usize = 2;
/// For an effect that takes this many cards, they are added to the hand.
const LARGE_PAYMENTS: RangeInclusive<usize> = 3..=5;
const RANK_COUNT: usize = 13;

// Each player draws one entry from each of these lists.
const MAX_HP_CHOICES: [i32; 3] = [3, 4, 5];
const LOST_HP_CHOICES: [i32; 6] = [0, 0, 1, 1, 2, 3];
/// The least hp that the player is left with.
const MIN_HP_CHOICES: [i32; 4] = [1, 2, 2, 2];
const GENDER_CHOICES: [Gender; 3] = [Gender::Female, Gender::Male, Gender::Male];
/// How many cards are added to the opening hand.
const EXTRA_CARDS_CHOICES: [usize; 4] = [0, 0, 0, 3];
/// How many cards are taken back from the opening hand.
const CARDS_REMOVED_CHOICES: [usize; 6] = [0, 0, 1, 2, 3, 4];

/// One player in this many is of the kingdom of the subject's general.
const OWN_KINGDOM_ONE_IN: usize = 2;
/// One player in this many starts with a weapon, and likewise with an offensive horse.
const OFFENSIVE_CARD_ONE_IN: usize = 3;
/// The same for each other kind of equipment, and for a delayed trick.
const OTHER_CARD_ONE_IN: usize = 5;

/// Sets up a training game.
pub fn deal(book: &Rulebook, subject: &LessonSubject, mut random: Random) -> State {
    let dealer = TrainingDealer::new(book, subject);
    let mode = dealer.choose_mode();
    let player_count = mode.map_or(PREFERRED_PLAYER_COUNT, |(_, mode)| best_player_count(mode));
    let mut setup = GameSetup {
        mode: mode.map_or(subject.id, |(id, _)| id),
        seats: vec![SeatSetup::default(); player_count],
        cards: dealer.deck(&mut random),
        general_pool: Vec::new(),
        opening: Opening::Skipped,
        banned_skills: Vec::new(),
        options: Vec::new(),
    };
    dealer.add_opening(&mut setup);
    let mut state = setup.deal(book, random.split());

    // One player lacks the subject. It is never the first to act.
    let seat_without_subject = state.order[1 + random.below(player_count - 1)];
    for seat in state.seats() {
        dealer.randomize_player(state.player_mut(seat), &mut random);
        let has_subject = seat != seat_without_subject;
        // A player who has equipped the subject has no use for another copy.
        let is_equipped = has_subject && subject.is_equipment;
        if subject.decisions.contains(&Decision::Use) && !is_equipped {
            for _ in 0..SUBJECT_CARDS_IN_HAND {
                state.create_card(random_face(subject.id, &mut random), Place::Hand(seat));
            }
        }
        if is_equipped {
            state.create_card(random_face(subject.id, &mut random), Place::Equipment(seat));
        } else if has_subject && subject.skill.is_some() {
            dealer.grant_skills(&mut state, seat);
            dealer.supply_costs(&mut state, seat);
            dealer.vary_state(&mut state, seat, &mut random);
        }
        dealer.lay_out_cards(&mut state, seat, &mut random);
        let extra_cards = draw_from(EXTRA_CARDS_CHOICES, &mut random);
        add_to_hand(&mut state, seat, extra_cards);
    }
    dealer.conceal_last_holder(&mut state);
    state
}

/// Takes back up to all of the cards that were dealt. Generals from an opening are wounded too.
pub fn thin_hands(state: &mut State) {
    for seat in state.seats() {
        if !state.general_pool.is_empty() {
            let lost_hp = draw_from(LOST_HP_CHOICES, &mut state.random);
            let player = state.player_mut(seat);
            player.hp -= lost_hp.min(player.hp - 1).max(0);
        }
        let count = draw_from(CARDS_REMOVED_CHOICES, &mut state.random);
        for _ in 0..count {
            if let Some(&card) = state.player(seat).hand.last() {
                move_face_up(state, card, Place::DiscardPile);
            }
        }
    }
}

/// What the steps of [`deal`] need to know.
struct TrainingDealer<'a> {
    book: &'a Rulebook,
    subject: &'a LessonSubject,
    /// The subject is a skill that works only for a leader.
    is_for_leader: bool,
    /// The skills of the subject's general, or the subject alone if no general has it. The others
    /// may be what gives the subject something to work with.
    skills: &'a [Name],
    general: Option<Name>,
    /// The kingdoms that a player can be of, and which of them that general is of.
    kingdoms: Vec<Name>,
    own_kingdom: Option<Name>,
}

impl<'a> TrainingDealer<'a> {
    fn new(book: &'a Rulebook, subject: &'a LessonSubject) -> TrainingDealer<'a> {
        let content = &book.content;
        let kingdoms: Vec<Name> = content
            .usual_kingdoms()
            .filter(|(_, kingdom)| kingdom.becomes.is_empty())
            .map(|(id, _)| id)
            .collect();
        let mut skills = std::slice::from_ref(&subject.id);
        let mut own_kingdom = None;
        let mut own_general = None;
        for ((id, general), general_skills) in content.generals.iter().zip(&book.general_skills) {
            let is_stranger = content.scopes.gives_way(id, subject.id.pack());
            if general_skills.contains(&subject.id) && !is_stranger {
                skills = general_skills;
                own_general = Some(general.id);
                own_kingdom = general
                    .kingdom()
                    .filter(|kingdom| kingdoms.contains(kingdom));
                break;
            }
        }
        let script = subject.skill.map(|skill| book.script(skill));
        TrainingDealer {
            book,
            subject,
            is_for_leader: script.is_some_and(|script| script.tags.lord),
            skills,
            general: own_general,
            kingdoms,
            own_kingdom,
        }
    }

    /// A mode is learned by playing it. For anything else this prefers teams with no leader, where
    /// no reward for a kill blurs what a decision did, unless the subject needs a leader.
    fn choose_mode(&self) -> Option<(Name, &'a ModeInfo)> {
        let modes = self.book.content.modes.iter();
        let playable: Vec<(Name, &ModeInfo)> = modes
            .filter(|(id, _)| self.book.modes.get(*id).is_some())
            .collect();
        let own = playable.iter().find(|(id, _)| *id == self.subject.id);
        let suitable = playable.iter().find(|(_, mode)| {
            let has_leader = mode.roles.iter().any(|role| role.leader);
            !mode.roles.is_empty() && has_leader == self.is_for_leader
        });
        own.or(suitable).or(playable.first()).copied()
    }

    /// The script of a mod's mode may count on its opening, so that is played. Its generals have
    /// no skills but the subject's, since others would blur what a decision did.
    fn add_opening(&self, setup: &mut GameSetup) {
        let Some(mode) = self.book.modes.get(setup.mode) else {
            return;
        };
        let content = &self.book.content;
        let script = self.book.script(mode.script);
        if self.is_always_loaded(setup.mode.bare().in_pack(script.pack)) {
            return;
        }
        setup.options = options_that_are_on(content.option_values(setup.mode, &[]));
        setup.opening = Opening::Random;
        setup.general_pool = content.pool_of(setup.mode);
        for general in &setup.general_pool {
            setup.banned_skills.extend(self.book.skills_of(*general));
        }
        setup
            .banned_skills
            .retain(|skill| !self.skills.contains(skill));
    }

    /// The largest original deck, and some of the own cards of a mod or a later pack.
    fn deck(&self, random: &mut Random) -> Vec<Face> {
        let content = &self.book.content;
        let largest = content
            .decks
            .iter()
            .max_by_key(|(id, deck)| (self.is_always_loaded(*id), deck.cards.len()));
        let mut cards = largest.map_or(Vec::new(), |(_, deck)| deck.cards.clone());
        if self.is_always_loaded(self.subject.id) {
            return cards;
        }
        let own_pack = self.subject.id.pack();
        let own_kinds = content.cards.iter().filter(|(id, _)| id.pack() == own_pack);
        for (kind, _) in own_kinds.take(MAX_OWN_KINDS) {
            for _ in 0..COPIES_PER_OWN_KIND {
                cards.push(random_face(kind, random));
            }
        }
        cards
    }

    /// A lesson must be the same whichever later packs happen to be loaded.
    fn is_always_loaded(&self, id: Name) -> bool {
        let content = &self.book.content;
        let mut bundled = content.packs.iter().filter(|pack| pack.is_bundled());
        bundled.any(|pack| Some(pack.id) == id.pack()) && !content.scopes.is_later(id)
    }

    fn randomize_player(&self, player: &mut Player, random: &mut Random) {
        player.role_known = true;
        player.max_hp = draw_from(MAX_HP_CHOICES, random);
        let lost_hp = draw_from(LOST_HP_CHOICES, random);
        let min_hp = draw_from(MIN_HP_CHOICES, random);
        player.hp = (player.max_hp - lost_hp).max(min_hp);
        player.gender = draw_from(GENDER_CHOICES, random);
        player.kingdom = self.random_kingdom(random);
    }

    /// A leader's skill is about the players of their own kingdom, so for one, everybody is of it.
    fn random_kingdom(&self, random: &mut Random) -> Option<Name> {
        let is_own_kingdom = match self.own_kingdom {
            None => false,
            Some(_) if self.is_for_leader => true,
            Some(_) => random.below(OWN_KINGDOM_ONE_IN) == 0,
        };
        // This is drawn even if it isn't used. Skipping the draw would change every lesson.
        let any_kingdom = random.pick(&self.kingdoms).copied();
        if is_own_kingdom {
            self.own_kingdom
        } else {
            any_kingdom
        }
    }

    fn grant_skills(&self, state: &mut State, seat: Seat) {
        for skill in self.skills {
            state.grant(seat, *skill);
        }
        self.book.settle_skills(state, seat, &[]);
    }

    /// Puts a switch or a mission in any state in which one of its effects works.
    fn vary_state(&self, state: &mut State, seat: Seat, random: &mut Random) {
        let effects = self.subject.effects(self.book).iter();
        let states: Vec<SkillState> = effects.flat_map(|effect| effect.states.clone()).collect();
        if !states.is_empty() {
            let picked = states[random.below(states.len())];
            let player = state.player_mut(seat);
            self.book.put_skill_state(player, self.subject.id, picked);
        }
    }

    /// A concealed skill acts when its general enters. The last to play may do that in their own
    /// turn or in another's. Nobody else is concealed, or damage would seem to heal.
    fn conceal_last_holder(&self, state: &mut State) {
        if !self.book.conceals(&[self.subject.id]) {
            return;
        }
        let mut seats = state.order.iter().copied();
        let holder = seats.rfind(|seat| state.player(*seat).has_skill(self.subject.id));
        let general = self.general.or(self.book.content.generals.ids().next());
        if let Some(seat) = holder
            && let Some(general) = general
        {
            state.player_mut(seat).skills.clear();
            self.book.settle_skills(state, seat, self.skills);
            self.book
                .deal_general(state, seat, general, Some(self.skills));
        }
    }

    /// Gives a player the marks, charge and piled cards that the subject's effects are paid with.
    fn supply_costs(&self, state: &mut State, seat: Seat) {
        for effect in self.subject.effects(self.book) {
            if let Some((mark, cost)) = effect.cost.mark {
                let count = cost.saturating_mul(PAYMENTS_SUPPLIED as i32);
                state.add_mark(NoteKey::mark(seat, mark), count, Lasts::Game);
            }
            if effect.cost.charge > 0 {
                let points = effect.cost.charge * PAYMENTS_SUPPLIED as i32;
                let lacking_max = effect.cost.charge - self.book.charge(state, seat).max;
                state.player_mut(seat).extra_max_charge += lacking_max.max(0);
                self.book.put_charge(state, seat, points);
            }
            if let Some(cards) = &effect.selection.cards {
                supply_large_payment(state, seat, cards);
            }
            if let Some(cards) = &effect.selection.cards
                && let Some(pile) = pile_selected_from(cards, seat)
            {
                for _ in 0..PAYMENTS_SUPPLIED {
                    if let Some(&card) = state.draw_pile.first() {
                        move_face_up(state, card, pile);
                    }
                }
            }
        }
    }

    /// Puts some equipment, and now and then a delayed trick, in front of a player.
    fn lay_out_cards(&self, state: &mut State, seat: Seat, random: &mut Random) {
        for card_type in CardType::SLOTS.into_iter().chain([CardType::DelayedTrick]) {
            let one_in = match card_type {
                CardType::Weapon | CardType::OffensiveHorse => OFFENSIVE_CARD_ONE_IN,
                _ => OTHER_CARD_ONE_IN,
            };
            let gets_card = random.below(one_in) == 0;
            if gets_card {
                self.lay_out_card(state, seat, card_type);
            }
        }
    }

    /// Moves a card of a type from the draw pile to a player, unless they have one in play.
    fn lay_out_card(&self, state: &mut State, seat: Seat, card_type: CardType) {
        let place = match card_type {
            CardType::DelayedTrick => Place::Delayed(seat),
            _ => Place::Equipment(seat),
        };
        let is_of_type =
            |card: &CardId| self.book.card(state.card(*card).face.kind).card_type == card_type;
        if state.cards_at(place).iter().any(is_of_type) {
            return;
        }
        if let Some(card) = state.draw_pile.iter().copied().find(is_of_type) {
            move_face_up(state, card, place);
        }
    }
}

/// The size of table that the mode has which is nearest to the preferred one.
fn best_player_count(mode: &ModeInfo) -> usize {
    mode.tables
        .keys()
        .copied()
        .min_by_key(|count| count.abs_diff(PREFERRED_PLAYER_COUNT))
        .unwrap_or(PREFERRED_PLAYER_COUNT)
}

fn draw_from<T: Copy, const N: usize>(choices: [T; N], random: &mut Random) -> T {
    choices[random.below(N)]
}

fn random_face(kind: Name, random: &mut Random) -> Face {
    let suit = random.pick(Suit::ALL).copied();
    let rank = Some(1 + random.below(RANK_COUNT) as u8);
    Face { kind, suit, rank }
}

fn move_face_up(state: &mut State, card: CardId, place: Place) {
    state.relocate(card, place);
    state.card_mut(card).seen_by = Seats::ALL;
}

/// A hand of the usual size seldom has what it takes to pay with many cards.
fn supply_large_payment(state: &mut State, seat: Seat, cards: &CardSelection) {
    if let Count::Between(least, _) = cards.count
        && matches!(cards.pool, Pool::Own(_, None))
        && LARGE_PAYMENTS.contains(&least)
    {
        add_to_hand(state, seat, least);
    }
}

fn add_to_hand(state: &mut State, seat: Seat, count: usize) {
    let cards: Vec<CardId> = state.draw_pile.iter().copied().take(count).collect();
    for card in cards {
        state.relocate(card, Place::Hand(seat));
        state.card_mut(card).seen_by = seat.into();
    }
}

fn pile_selected_from(cards: &CardSelection, seat: Seat) -> Option<Place> {
    match cards.pool {
        Pool::Own(_, Some(pile)) => Some(Place::Pile(seat, pile)),
        _ => cards.game_pile.map(Place::GamePile),
    }
}
