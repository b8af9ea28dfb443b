//! Writing answers as steps.

use super::search::{WantedSelection, selections};
use crate::base::{Keyword, Name};
use crate::engine::content::Face;
use crate::engine::rules::{Action, Answer, Ask, Offer, Rulebook, Selection, Topic};

const EXAMPLES_PER_OFFER: usize = 10;
const MAX_EXAMPLES: usize = 60;

/// A card as scenarios write it, such as `slash spade 7`.
pub(super) fn card_notation(book: &Rulebook, face: Face) -> String {
    let rank = Face { suit: None, ..face }.corner();
    let words = [
        book.content.cards.short_id(face.kind).as_str(),
        face.suit.map_or("", Keyword::word),
        &rank,
    ];
    words
        .into_iter()
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

fn skill_id(book: &Rulebook, id: Name) -> Name {
    book.skills.short_id(id)
}

/// The step that gives this answer. `players` are the ids by seat.
pub fn write_step(ask: &Ask, answer: &Answer, players: &[String]) -> String {
    let (book, question) = (&*ask.referee().book, ask.question);
    let declined = |offer: Option<&Offer>| {
        let name = offer.and_then(|offer| match offer.action {
            Action::Play => Some(
                book.content
                    .cards
                    .short_id(ask.referee().card(*offer.pool.first()?).kind),
            ),
            Action::Aim(kind) => Some(book.content.cards.short_id(kind)),
            _ => offer
                .skill(book)
                .or(question.cause)
                .map(|id| skill_id(book, id)),
        });
        name.map_or("decline".into(), |name| format!("decline {name}"))
    };
    let words = match answer {
        Answer::Decline if question.topic == Topic::Play => "end".into(),
        Answer::Decline => declined(
            question
                .offers
                .first()
                .filter(|_| question.topic != Topic::Trigger),
        ),
        Answer::Skip(offer) => declined(question.offers.get(*offer)),
        Answer::Take { offer, choice } => taking(ask, &question.offers[*offer], choice, players),
    };
    format!("{} {words}", players[question.seat.index()])
}

fn taking(ask: &Ask, offer: &Offer, choice: &Selection, players: &[String]) -> String {
    let game = ask.referee();
    let book = &*game.book;
    let cards = choice
        .cards
        .iter()
        .map(|card| card_notation(book, game.card(ask.unmask(offer, *card)).face()));
    let cards = cards.collect::<Vec<_>>().join(", ");
    let targets = choice
        .targets
        .iter()
        .map(|seat| players[seat.index()].as_str())
        .collect::<Vec<_>>()
        .join(", ");
    let clause = |keyword: &str, words: &str| {
        if words.is_empty() {
            String::new()
        } else {
            format!(" {keyword} {words}")
        }
    };
    let (with, to) = (clause("with", &cards), clause("->", &targets));
    let skill = offer
        .skill(book)
        .map_or("", |id| skill_id(book, id).as_str());
    let has_siblings = ask
        .question
        .offers
        .iter()
        .any(|other| other.skill(book) == offer.skill(book) && other.prompt != offer.prompt);
    let label = clause(
        "as",
        choice
            .option
            .or(offer.prompt.filter(|_| has_siblings))
            .map_or("", |it| it.bare().as_str()),
    );
    let short = |kind| book.content.cards.short_id(kind);
    match (offer.action, choice.option) {
        (Action::Play, _) => format!("play {cards}{to}"),
        (Action::Aim(kind), _) => format!("play {}{to}", short(kind)),
        (Action::Convert(_, kind), _) => {
            format!("play {} via {skill}{label}{with}{to}", short(kind))
        }
        (Action::Recast(None), _) => format!("recast {cards}"),
        (Action::Recast(listener), _) => {
            let made = ask
                .question
                .offers
                .iter()
                .find_map(|other| match other.action {
                    Action::Convert(its, kind)
                        if Some(its) == listener && book.card(kind).recastable =>
                    {
                        Some(kind)
                    }
                    _ => None,
                });
            made.map_or(format!("recast {cards} via {skill}"), |kind| {
                format!("recast {} via {skill}{with}", short(kind))
            })
        }
        (Action::Invoke(_) | Action::Confirm(_), _) => format!("invoke {skill}{label}{with}{to}"),
        (Action::Choose, Some(option)) => format!("choose {}{with}{to}", option.bare()),
        (Action::Choose, None) if !cards.is_empty() => format!("choose {cards}{to}"),
        (Action::Choose, None) if !targets.is_empty() => format!("choose {targets}"),
        (Action::Choose, None) => "choose nothing".into(),
    }
}

/// The legal answers as steps, with `...` where there are more.
pub(super) fn legal_steps(ask: &Ask, players: &[String]) -> Vec<String> {
    let (question, mut steps) = (ask.question, Vec::new());
    let mut add = |answer: Answer| {
        let step = write_step(ask, &answer, players);
        let is_new = !steps.contains(&step);
        steps.extend(is_new.then_some(step));
        steps.len()
    };
    let mut is_cut = false;
    for (index, offer) in question.offers.iter().enumerate() {
        let found = selections(
            ask,
            offer,
            WantedSelection::default(),
            EXAMPLES_PER_OFFER + 1,
        )
        .ok();
        is_cut |= found
            .as_ref()
            .is_none_or(|choices| choices.len() > EXAMPLES_PER_OFFER);
        let mut choices = found.unwrap_or_else(|| {
            ask.complete(offer, &Selection::default())
                .into_iter()
                .collect()
        });
        choices.truncate(EXAMPLES_PER_OFFER);
        let listed = choices
            .into_iter()
            .map(|choice| {
                add(Answer::Take {
                    offer: index,
                    choice,
                })
            })
            .last();
        if question.topic == Topic::Trigger && !offer.compulsory {
            add(Answer::Skip(index));
        }
        if listed >= Some(MAX_EXAMPLES) {
            is_cut = true;
            break;
        }
    }
    if question.optional && question.topic != Topic::Trigger {
        add(Answer::Decline);
    }
    steps.extend(is_cut.then(|| "...".into()));
    steps
}
