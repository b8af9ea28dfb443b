//! The rules accept exactly the answers that a question offers.

use strum::VariantArray;

use super::probe::{SampleOutcome, sample_questions};
use super::tables::for_all_tables;
use crate::base::{MAX_SEATS, Random, Seat};
use crate::engine::rules::{Answer, Ask, Offer, Selection, Topic};
use crate::engine::state::CardId;

/// About one question in this many is tested.
const SAMPLE_INTERVAL: usize = 4;
const MUTATIONS_PER_OFFER: usize = 3;
/// Made-up cards and seats are drawn from below these, so that some exist and some don't.
const CARD_ID_LIMIT: usize = 200;
const STAND_IN_LIMIT: usize = 8;
const SEAT_LIMIT: usize = MAX_SEATS + 2;

#[test]
fn offered_answers_are_accepted_and_others_are_refused_with_nothing_changed() {
    for_all_tables(|table, game| sample_questions(table, game, SAMPLE_INTERVAL, check_question));
}

fn check_question(ask: &Ask, random: &mut Random) -> SampleOutcome {
    let mut illegal_answers = Vec::new();
    for (index, offer) in ask.question.offers.iter().enumerate() {
        let selection = random_selection(ask, offer, random);
        let legal_answer = Answer::Take {
            offer: index,
            selection: selection.clone(),
        };
        assert_eq!(ask.check(&legal_answer), Ok(()), "{selection:?}");

        for _ in 0..MUTATIONS_PER_OFFER {
            let answer = mutate(ask, index, selection.clone(), random);
            let is_offered = is_offered(ask, &answer);
            let is_accepted = ask.check(&answer).is_ok();
            assert_eq!(is_accepted, is_offered, "{answer:?} to {:?}", ask.question);
            if !is_offered {
                illegal_answers.push(answer);
            }
        }
    }
    // Where several seats are asked at once, a refusal asks them all again, and the probe can't
    // follow that.
    let asks_one_seat = matches!(
        ask.question.topic,
        Topic::Play | Topic::Trigger | Topic::Discard | Topic::Pick
    );
    match random.pick(&illegal_answers) {
        Some(answer) if asks_one_seat => SampleOutcome::TryIllegal(answer.clone()),
        _ => SampleOutcome::NotCounted,
    }
}

/// Follows [`Ask::next`] at random, which must never lead to a dead end.
fn random_selection(ask: &Ask, offer: &Offer, random: &mut Random) -> Selection {
    let mut starts = Vec::new();
    for &option in &offer.options {
        let start = Selection {
            option: Some(option),
            ..Selection::default()
        };
        if ask.complete(offer, &start).is_some() {
            starts.push(start);
        }
    }
    let mut selection = random.pick(&starts).cloned().unwrap_or_default();
    loop {
        let next = ask.next(offer, &selection);
        let additions = next.cards.len() + next.targets.len();
        // Stopping is one more way to go on, if the selection is complete.
        let ways = if next.complete {
            additions + 1
        } else {
            additions
        };
        assert!(ways > 0, "{selection:?} is a dead end of {offer:?}");
        let way = random.below(ways);
        if way < next.cards.len() {
            selection.cards.push(next.cards[way]);
        } else if way < additions {
            selection.targets.push(next.targets[way - next.cards.len()]);
        } else {
            return selection;
        }
    }
}

/// Whether a front end that shows only what the question and [`Ask::next`] give could send this.
fn is_offered(ask: &Ask, answer: &Answer) -> bool {
    let question = ask.question;
    match answer {
        Answer::Decline => question.optional,
        Answer::Skip(index) => {
            let offer = question.offers.get(*index);
            question.topic == Topic::Trigger && offer.is_some_and(|offer| !offer.compulsory)
        }
        Answer::Take { offer, selection } => {
            let offer = question.offers.get(*offer);
            offer.is_some_and(|offer| can_be_selected(ask, offer, selection))
        }
    }
}

/// Whether the selection can be built a step at a time, and is then complete.
fn can_be_selected(ask: &Ask, offer: &Offer, selection: &Selection) -> bool {
    let has_valid_option = match selection.option {
        Some(option) => offer.options.contains(&option),
        None => offer.options.is_empty(),
    };
    if !has_valid_option {
        return false;
    }
    let mut partial = Selection {
        option: selection.option,
        ..Selection::default()
    };
    for card in &selection.cards {
        if !ask.next(offer, &partial).cards.contains(card) {
            return false;
        }
        partial.cards.push(*card);
    }
    for seat in &selection.targets {
        if !ask.next(offer, &partial).targets.contains(seat) {
            return false;
        }
        partial.targets.push(*seat);
    }
    ask.next(offer, &partial).complete
}

#[derive(VariantArray)]
enum AnswerMutation {
    Decline,
    Skip,
    ChangeOffer,
    ToggleOption,
    RemoveCard,
    RemoveTarget,
    AddPoolCard,
    AddAnyCard,
    AddStandIn,
    ReverseTargets,
    AddTarget,
    ReplaceTarget,
}

/// An offered answer with one thing changed, which may or may not still be on offer.
fn mutate(ask: &Ask, mut offer: usize, mut selection: Selection, random: &mut Random) -> Answer {
    let offers = &ask.question.offers;
    let Selection {
        option,
        cards,
        targets,
        ..
    } = &mut selection;
    match random.pick(AnswerMutation::VARIANTS).unwrap() {
        AnswerMutation::Decline => return Answer::Decline,
        AnswerMutation::Skip => return Answer::Skip(random.below(offers.len() + 1)),
        AnswerMutation::ChangeOffer => offer = random.below(offers.len() + 1),
        AnswerMutation::ToggleOption if option.is_some() => *option = None,
        AnswerMutation::ToggleOption => *option = Some(name!("no_such_option")),
        AnswerMutation::RemoveCard => {
            cards.pop();
        }
        AnswerMutation::RemoveTarget => {
            targets.pop();
        }
        AnswerMutation::AddPoolCard => {
            if let Some(card) = random.pick(&offers[offer].pool) {
                cards.push(*card);
            }
        }
        AnswerMutation::AddAnyCard => cards.push(CardId(random.below(CARD_ID_LIMIT) as u16)),
        AnswerMutation::AddStandIn => cards.push(CardId::stand_in(random.below(STAND_IN_LIMIT))),
        AnswerMutation::ReverseTargets => targets.reverse(),
        AnswerMutation::AddTarget => targets.push(Seat(random.below(SEAT_LIMIT) as u8)),
        AnswerMutation::ReplaceTarget => {
            targets.pop();
            targets.push(Seat(random.below(SEAT_LIMIT) as u8));
        }
    }
    Answer::Take { offer, selection }
}
