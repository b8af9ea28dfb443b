//! Whether a step answers a question, and with what.

use super::card_matching::{
    AcceptedNames, EXACT, LENIENT, MatchDistance, card_distance, face_distance,
};
use super::default_answer::declining_answer;
use super::general_names::{only_reveals, position_of_named};
use super::option_names::is_name_of_option;
use super::search::{ENOUGH_FOR_AMBIGUITY, TooMany, WantedSelection, find_selections, take_offer};
use super::step::{CardOrSkill, ChosenItems, ScenarioStep, StepAction, StepActionKind, Verb};
use crate::base::Name;
use crate::engine::content::Face;
use crate::engine::rules::{
    Action, Answer, Ask, LogEvent, Offer, Purpose, Rulebook, Selection, Topic, face_down_number,
};
use crate::engine::state::Timing;

/// What comes of trying a step on a question.
pub(super) enum StepMatch {
    Answer(Answer),
    /// The step leaves out something that has several legal values.
    Ambiguous,
    /// The search for a selection gave up.
    TooMany,
    /// The step is no answer to this question.
    None,
}

/// One way to understand a step as the taking of some offer.
struct Interpretation<'a> {
    distance: MatchDistance,
    wanted: WantedSelection<'a>,
}

impl<'a> Interpretation<'a> {
    fn new(distance: MatchDistance, wanted: WantedSelection<'a>) -> Interpretation<'a> {
        Interpretation { distance, wanted }
    }
}

impl ScenarioStep {
    /// Whether the step's player is the one who is asked, or the one who decides for them.
    pub fn is_for(&self, ask: &Ask) -> bool {
        self.seat == ask.question.seat || self.seat == ask.question.decider
    }

    pub fn answer(&self, ask: &Ask) -> StepMatch {
        if !self.is_for(ask) {
            return StepMatch::None;
        }
        let is_play_question = ask.question.topic == Topic::Play;
        match &self.verb {
            Verb::Do(action) => action.answer(ask),
            Verb::End if is_play_question => StepMatch::Answer(Answer::Decline),
            Verb::Decline(subject) if !is_play_question => match decline(ask, subject.as_ref()) {
                Some(answer) => StepMatch::Answer(answer),
                None => StepMatch::None,
            },
            _ => StepMatch::None,
        }
    }

    /// Whether the step chooses the general of a pick that the log tells of.
    pub fn is_pick_in(&self, book: &Rulebook, event: &LogEvent) -> bool {
        let Verb::Do(action) = &self.verb else {
            return false;
        };
        let StepActionKind::Choose(items) = &action.kind else {
            return false;
        };
        let LogEvent::Generals {
            picker, generals, ..
        } = event
        else {
            return false;
        };
        let is_named = |general: &Name| is_name_of_option(book, &items.option, *general);
        let is_only_face_down = face_down_number(&items.option) == Some(1);
        *picker == Some(self.seat) && (is_only_face_down || generals.iter().any(is_named))
    }

    /// Whether the step, with anything in place of what it leaves out, is a legal answer.
    pub fn is_offered(&self, ask: &Ask) -> Result<bool, TooMany> {
        match &self.verb {
            Verb::Do(action) => Ok(self.is_for(ask) && action.any_legal_answer(ask)?.is_some()),
            _ => Ok(matches!(self.answer(ask), StepMatch::Answer(_))),
        }
    }
}

impl StepAction {
    /// Some legal answer that agrees with the step.
    pub fn any_legal_answer(&self, ask: &Ask) -> Result<Option<Answer>, TooMany> {
        for (index, interpretation) in self.interpretations(ask) {
            let offer = &ask.question.offers[index];
            let mut selections = find_selections(ask, offer, interpretation.wanted, 1)?;
            if let Some(selection) = selections.pop() {
                return Ok(Some(take_offer(index, selection)));
            }
        }
        Ok(None)
    }

    /// The answer of the closest interpretation that has exactly one.
    pub fn answer(&self, ask: &Ask) -> StepMatch {
        let mut result = StepMatch::None;
        for (index, interpretation) in self.interpretations(ask) {
            let offer = &ask.question.offers[index];
            let Ok(selections) = plainest_selections(ask, offer, interpretation.wanted) else {
                return StepMatch::TooMany;
            };
            match selections.as_slice() {
                [] => {}
                [only] => return StepMatch::Answer(take_offer(index, only.clone())),
                _ => result = StepMatch::Ambiguous,
            }
        }
        result
    }

    /// All that the step may mean, each with the index of its offer, the closest first.
    fn interpretations(&self, ask: &Ask) -> Vec<(usize, Interpretation<'_>)> {
        let mut all = Vec::new();
        for (index, offer) in ask.question.offers.iter().enumerate() {
            for interpretation in self.interpret(ask, offer) {
                all.push((index, interpretation));
            }
        }
        all.sort_by_key(|(_, interpretation)| interpretation.distance);
        all
    }

    fn interpret(&self, ask: &Ask, offer: &Offer) -> Vec<Interpretation<'_>> {
        let Some(wanted) = self.wanted_by_clauses(ask, offer) else {
            return Vec::new();
        };
        let interpretation = match &self.kind {
            StepActionKind::Play(card) => self.interpret_play(ask, offer, card, wanted),
            StepActionKind::Recast(card) => self.interpret_recast(ask, offer, card, wanted),
            StepActionKind::Invoke(skill) => interpret_invoke(ask, offer, *skill, wanted),
            StepActionKind::Reveal(general) => {
                let is_offered = only_reveals(ask, offer, *general);
                is_offered.then(|| Interpretation::new(EXACT, wanted))
            }
            StepActionKind::Choose(items) => return interpret_choose(ask, offer, items, wanted),
        };
        Vec::from_iter(interpretation)
    }

    /// What `as`, `with` and `->` ask of an offer, or `None` if `as` names another offer.
    fn wanted_by_clauses(&self, ask: &Ask, offer: &Offer) -> Option<WantedSelection<'_>> {
        let mut wanted = WantedSelection {
            cards: self.with.as_deref(),
            targets: self.targets.as_deref(),
            ..WantedSelection::default()
        };
        let Some(label) = &self.label else {
            return Some(wanted);
        };
        wanted.option = find_option(ask, offer, label);
        if wanted.option.is_some() || turns_up_named(ask, offer, label) {
            return Some(wanted);
        }
        let prompt = offer.prompt.or(ask.question.prompt)?;
        is_name_of_option(&ask.game_with_secrets().book, label, prompt).then_some(wanted)
    }

    fn interpret_play<'a>(
        &self,
        ask: &Ask,
        offer: &Offer,
        card: &Face,
        mut wanted: WantedSelection<'a>,
    ) -> Option<Interpretation<'a>> {
        let is_via_offer = self.via.is_some_and(|via| is_from_skill(ask, offer, via));
        match offer.action {
            Action::Play if self.via.is_none() => {
                // The offer has only this one card, so there is none to select.
                wanted.cards = None;
                let distance = offered_card_distance(ask, offer, card)?;
                Some(Interpretation::new(distance, wanted))
            }
            Action::Convert(_, kind) if is_via_offer => {
                wanted.made = Some(*card);
                Some(Interpretation::new(kind_distance(ask, kind, card)?, wanted))
            }
            Action::Aim(kind) => {
                let maker = ask.card(offer, &Selection::default())?.via;
                if self.via.is_some() && self.via != maker && self.via != ask.question.cause {
                    return None;
                }
                wanted.made = Some(*card);
                Some(Interpretation::new(kind_distance(ask, kind, card)?, wanted))
            }
            // A skill that provides a card when it is invoked may be written as playing that card.
            Action::Invoke(_) if is_via_offer => {
                if let Some(needed) = needed_card_kind(ask)
                    && kind_distance(ask, needed, card).is_none()
                {
                    return None;
                }
                Some(Interpretation::new(LENIENT, wanted))
            }
            _ => None,
        }
    }

    fn interpret_recast<'a>(
        &self,
        ask: &Ask,
        offer: &Offer,
        card: &'a Face,
        mut wanted: WantedSelection<'a>,
    ) -> Option<Interpretation<'a>> {
        let book = &ask.game_with_secrets().book;
        let is_plain = self.via.is_none() && self.with.is_none();
        match offer.action {
            Action::Recast(None) if is_plain => {
                let distance = offered_card_distance(ask, offer, card)?;
                Some(Interpretation::new(distance, wanted))
            }
            Action::Recast(Some(_)) if self.via.is_none() || self.via == offer.skill(book) => {
                // The step names either the card that the skill makes, or the real card it spends.
                let names_made_card = !is_plain && book.card(card.kind).recastable;
                if !names_made_card {
                    if self.with.is_some() {
                        return None;
                    }
                    wanted.cards = Some(std::slice::from_ref(card));
                }
                Some(Interpretation::new(LENIENT, wanted))
            }
            _ => None,
        }
    }
}

fn interpret_invoke<'a>(
    ask: &Ask,
    offer: &Offer,
    skill: Name,
    wanted: WantedSelection<'a>,
) -> Option<Interpretation<'a>> {
    let question = ask.question;
    let is_yes_or_no = question.optional && offer.options.len() == 1 && offer.pool.is_empty();
    let distance = match offer.action {
        Action::Choose if is_yes_or_no && question.cause == Some(skill) => LENIENT,
        Action::Invoke(_) | Action::Confirm(_) if is_from_skill(ask, offer, skill) => EXACT,
        Action::Convert(..) if is_from_skill(ask, offer, skill) => LENIENT,
        _ => return None,
    };
    Some(Interpretation::new(distance, wanted))
}

/// Reads the items as an option, as cards and as players, in that order.
fn interpret_choose<'a>(
    ask: &Ask,
    offer: &Offer,
    items: &'a ChosenItems,
    wanted: WantedSelection<'a>,
) -> Vec<Interpretation<'a>> {
    let mut interpretations = Vec::new();
    if !matches!(offer.action, Action::Choose | Action::Aim(_)) && !offer.compulsory {
        return interpretations;
    }
    let named = find_option(ask, offer, &items.option);
    if let Some(option) = named.or_else(|| position_of_named(ask, offer, &items.option)) {
        let mut as_option = wanted;
        as_option.option = Some(option);
        interpretations.push(Interpretation::new(EXACT, as_option));
    }
    if items.cards.is_some() && wanted.cards.is_none() {
        let mut as_cards = wanted;
        as_cards.cards = items.cards.as_deref();
        interpretations.push(Interpretation::new(EXACT, as_cards));
    }
    if items.players.is_some() && wanted.targets.is_none() {
        let mut as_players = wanted;
        as_players.targets = items.players.as_deref();
        interpretations.push(Interpretation::new(EXACT, as_players));
    }
    interpretations
}

/// A step can write an empty list only by leaving it out. So a list that is left out is tried as
/// empty first, and only then as anything.
fn plainest_selections(
    ask: &Ask,
    offer: &Offer,
    wanted: WantedSelection,
) -> Result<Vec<Selection>, TooMany> {
    let cards_or_empty = Some(wanted.cards.unwrap_or_default());
    let targets_or_empty = Some(wanted.targets.unwrap_or_default());
    let attempts = [
        (cards_or_empty, targets_or_empty),
        (cards_or_empty, wanted.targets),
        (wanted.cards, targets_or_empty),
        (wanted.cards, wanted.targets),
    ];
    for (cards, targets) in attempts {
        let attempt = WantedSelection {
            cards,
            targets,
            ..wanted
        };
        let selections = find_selections(ask, offer, attempt, ENOUGH_FOR_AMBIGUITY)?;
        if !selections.is_empty() {
            return Ok(selections);
        }
    }
    Ok(Vec::new())
}

/// Whether the offer reveals, for the sake of a skill, the general that is written.
fn turns_up_named(ask: &Ask, offer: &Offer, written: &str) -> bool {
    let game = ask.game_with_secrets();
    offer.turns_up().iter().any(|position| {
        let general = game.read(|state| state.player(ask.question.seat).true_general_at(position));
        general.is_some_and(|general| is_name_of_option(&game.book, written, general))
    })
}

fn find_option(ask: &Ask, offer: &Offer, written: &str) -> Option<Name> {
    let book = &ask.game_with_secrets().book;
    let number = written.parse::<i32>().ok();
    let is_its_number = |option| number.is_some() && ask.question.number_of(option) == number;
    let mut options = offer.options.iter().copied();
    options.find(|option| is_name_of_option(book, written, *option) || is_its_number(*option))
}

/// Compares the pattern with the one real card of an offer.
fn offered_card_distance(ask: &Ask, offer: &Offer, pattern: &Face) -> Option<MatchDistance> {
    let card = *offer.pool.first()?;
    card_distance(
        ask.game_with_secrets(),
        card,
        pattern,
        AcceptedNames::Effective,
    )
}

/// Compares the pattern with a kind of card, whatever the suit and rank.
fn kind_distance(ask: &Ask, kind: Name, pattern: &Face) -> Option<MatchDistance> {
    face_distance(
        &ask.game_with_secrets().book,
        Face { kind, ..*pattern },
        pattern,
    )
}

/// If the question comes from a trigger on a card being needed, the kind of that card.
fn needed_card_kind(ask: &Ask) -> Option<Name> {
    if ask.question.timing != Some(Timing::CardNeeded) {
        return None;
    }
    let event = ask.question.event?;
    ask.game_with_secrets()
        .event(event, |event| event.card.as_ref().map(|card| card.kind))
}

/// Whether the offer comes from this skill. The offers of equipment that a player only counts as
/// wearing also come from the skill that lends it.
fn is_from_skill(ask: &Ask, offer: &Offer, skill: Name) -> bool {
    let book = &ask.game_with_secrets().book;
    let needed = offer.needs.map(|script| book.script(script).title);
    if offer.skill(book) == Some(skill) || needed == Some(skill) {
        return true;
    }
    let lender = offer.listener().and_then(|listener| listener.lender());
    lender.is_some_and(|lender| book.script(lender.script).title == skill)
}

/// The answer of `decline` or `decline SUBJECT`, if the question takes it.
fn decline(ask: &Ask, subject: Option<&CardOrSkill>) -> Option<Answer> {
    let question = ask.question;
    let Some(subject) = subject else {
        return declining_answer(ask);
    };
    if question.topic == Topic::Trigger {
        let skill = subject.script?;
        let mut offers = question.offers.iter();
        let index =
            offers.position(|offer| !offer.compulsory && is_from_skill(ask, offer, skill))?;
        return Some(Answer::Skip(index));
    }
    if is_about(ask, subject) {
        declining_answer(ask)
    } else {
        None
    }
}

/// Whether the question is asked by the skill, or offers the card or skill.
fn is_about(ask: &Ask, subject: &CardOrSkill) -> bool {
    let question = ask.question;
    // The rules ask for these themselves, whichever script happens to be running.
    let purpose = question.request.as_ref().map(|request| &request.purpose);
    let is_asked_by_rules = matches!(purpose, Some(Purpose::Offset | Purpose::Rescue));
    if subject.script.is_some() && question.cause == subject.script && !is_asked_by_rules {
        return true;
    }
    for offer in &question.offers {
        if let Some(skill) = subject.script
            && is_from_skill(ask, offer, skill)
        {
            return true;
        }
        if let Some(card) = &subject.card
            && offers_card(ask, offer, card)
        {
            return true;
        }
    }
    false
}

fn offers_card(ask: &Ask, offer: &Offer, pattern: &Face) -> bool {
    let accepted = match offer.action {
        Action::Convert(_, kind) | Action::Aim(kind) => {
            return kind_distance(ask, kind, pattern).is_some();
        }
        Action::Choose => AcceptedNames::EffectiveOrPrinted,
        _ => AcceptedNames::Effective,
    };
    offer.pool.iter().any(|card| {
        let id = ask.real_card(offer, *card);
        card_distance(ask.game_with_secrets(), id, pattern, accepted).is_some()
    })
}
