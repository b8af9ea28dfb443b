//! Writing answers as steps, for logs, failure reports and exported scenarios.

use std::fmt::Display;

use itertools::Itertools;

use super::search::{TooMany, WantedSelection, find_selections, take_offer};
use crate::base::{Keyword, Name};
use crate::engine::content::Face;
use crate::engine::rules::{Action, Answer, Ask, Listener, Offer, Rulebook, Selection, Topic};

/// These keep the list of legal answers in a failure's report short enough to read.
const EXAMPLES_PER_OFFER: usize = 10;
const MAX_EXAMPLES: usize = 60;

/// A card as scenarios write it, such as `slash spade 7`.
pub(super) fn card_notation(book: &Rulebook, face: Face) -> String {
    let kind = book.content.cards.short_id(face.kind);
    let suit = face.suit.map_or("", Keyword::word);
    let rank = Face { suit: None, ..face }.corner();
    let words = [kind.as_str(), suit, &rank];
    words.into_iter().filter(|word| !word.is_empty()).join(" ")
}

/// A TOML string.
pub(super) fn quote(text: impl Display) -> String {
    // JSON's escapes are TOML's too, but TOML also needs one for the character DEL.
    let json = serde_json::Value::String(text.to_string()).to_string();
    json.replace('\u{7f}', "\\u007f")
}

/// The step that gives this answer. `players` are the ids by seat.
pub(super) fn write_step(ask: &Ask, answer: &Answer, players: &[String]) -> String {
    let question = ask.question;
    let words = match answer {
        Answer::Decline => match question.topic {
            Topic::Play => "end".into(),
            Topic::Trigger => "decline".into(),
            _ => write_decline(ask, question.offers.first()),
        },
        Answer::Skip(index) => write_decline(ask, question.offers.get(*index)),
        Answer::Take {
            offer: index,
            selection,
        } => write_take(ask, &question.offers[*index], selection, players),
    };
    format!("{} {words}", players[question.seat.index()])
}

fn write_decline(ask: &Ask, offer: Option<&Offer>) -> String {
    match offer.and_then(|offer| card_or_skill_of(ask, offer)) {
        Some(name) => format!("decline {name}"),
        None => "decline".into(),
    }
}

/// The short id by which `decline` refers to an offer.
fn card_or_skill_of(ask: &Ask, offer: &Offer) -> Option<Name> {
    let game = ask.game_with_secrets();
    let book = &game.book;
    match offer.action {
        Action::Play => {
            let card = game.card(*offer.pool.first()?);
            Some(book.content.cards.short_id(card.kind))
        }
        Action::Aim(kind) => Some(book.content.cards.short_id(kind)),
        _ => {
            let skill = offer.skill(book).or(ask.question.cause)?;
            Some(book.skills.short_id(skill))
        }
    }
}

/// The general that an offer reveals, if it is an offer to do just that.
pub(super) fn general_to_reveal(ask: &Ask, offer: &Offer) -> Option<Name> {
    let game = ask.game_with_secrets();
    let position = offer.position_to_reveal(&game.book)?;
    game.read(|state| state.player(ask.question.seat).true_general_at(position))
}

fn write_take(ask: &Ask, offer: &Offer, selection: &Selection, players: &[String]) -> String {
    let book = &ask.game_with_secrets().book;
    if let Some(general) = general_to_reveal(ask, offer) {
        return format!("reveal {}", book.content.generals.short_id(general));
    }
    let card_kinds = &book.content.cards;
    let cards = write_cards(ask, offer, selection);
    let seats = ask.picked_targets(offer, selection);
    let targets = seats.iter().map(|seat| &players[seat.index()]).join(", ");
    let skill = match offer.skill(book) {
        Some(id) => book.skills.short_id(id).as_str(),
        None => "",
    };
    let label = write_clause("as", label_of(ask, offer, selection));
    let with = write_clause("with", &cards);
    let to = write_clause("->", &targets);
    match offer.action {
        Action::Play => format!("play {cards}{label}{to}"),
        Action::Aim(kind) => format!("play {}{to}", card_kinds.short_id(kind)),
        Action::Convert(_, kind) => {
            let made = card_kinds.short_id(kind);
            format!("play {made} via {skill}{label}{with}{to}")
        }
        Action::Recast(None) => format!("recast {cards}"),
        Action::Recast(Some(listener)) => match recastable_kind_made_by(ask, listener) {
            Some(kind) => format!("recast {} via {skill}{with}", card_kinds.short_id(kind)),
            None => format!("recast {cards} via {skill}"),
        },
        Action::Invoke(_) | Action::Confirm(_) => format!("invoke {skill}{label}{with}{to}"),
        Action::Choose => match selection.option {
            Some(option) => format!("choose {}{with}{to}", option.bare()),
            None if !cards.is_empty() => format!("choose {cards}{to}"),
            None if !targets.is_empty() => format!("choose {targets}"),
            None => "choose nothing".into(),
        },
    }
}

fn write_cards(ask: &Ask, offer: &Offer, selection: &Selection) -> String {
    let game = ask.game_with_secrets();
    let cards = selection.cards.iter();
    cards
        .map(|card| game.card(ask.real_card(offer, *card)).face())
        .map(|face| card_notation(&game.book, face))
        .join(", ")
}

/// The clause with a space before it, or nothing if it has no words.
fn write_clause(keyword: &str, words: &str) -> String {
    if words.is_empty() {
        String::new()
    } else {
        format!(" {keyword} {words}")
    }
}

/// What follows `as`: the option, or else the prompt if the skill has several offers to tell apart.
fn label_of(ask: &Ask, offer: &Offer, selection: &Selection) -> &'static str {
    if let Some(option) = selection.option {
        return option.bare().as_str();
    }
    let book = &ask.game_with_secrets().book;
    if let Some(general) = chosen_general(ask, offer) {
        return general.bare().as_str();
    }
    let mut offers = ask.question.offers.iter();
    let has_other_prompts =
        offers.any(|other| other.skill(book) == offer.skill(book) && other.prompt != offer.prompt);
    match offer.prompt {
        Some(prompt) if has_other_prompts => prompt.bare().as_str(),
        _ => "",
    }
}

/// The hidden general that an offer reveals, if another one does the same by the other general.
fn chosen_general(ask: &Ask, offer: &Offer) -> Option<Name> {
    let position = offer.turns_up().iter().exactly_one().ok()?;
    let is_alternative = |other: &Offer| {
        let by_other_general = !other.turns_up().is_empty() && !other.turns_up().contains(position);
        by_other_general && other.script() == offer.script() && other.pool == offer.pool
    };
    if !ask.question.offers.iter().any(is_alternative) {
        return None;
    }
    let game = ask.game_with_secrets();
    game.read(|state| state.player(ask.question.seat).true_general_at(position))
}

/// An offer to recast doesn't say what the skill makes, but the skill's offer to convert does.
fn recastable_kind_made_by(ask: &Ask, listener: Listener) -> Option<Name> {
    for offer in &ask.question.offers {
        if let Action::Convert(converter, kind) = offer.action
            && converter == listener
            && ask.game_with_secrets().book.card(kind).recastable
        {
            return Some(kind);
        }
    }
    None
}

/// The legal answers as steps, with `...` at the end if there are more.
pub(super) fn legal_steps(ask: &Ask, players: &[String]) -> Vec<String> {
    let question = ask.question;
    let is_trigger = question.topic == Topic::Trigger;
    let mut steps = Vec::new();
    let mut has_more = false;
    for (index, offer) in question.offers.iter().enumerate() {
        let examples = OfferExamples::find(ask, offer);
        has_more |= examples.has_more;
        for selection in &examples.selections {
            let answer = take_offer(index, selection.clone());
            push_if_new(&mut steps, write_step(ask, &answer, players));
        }
        let is_full = !examples.selections.is_empty() && steps.len() >= MAX_EXAMPLES;
        if is_trigger && !offer.compulsory {
            push_if_new(&mut steps, write_step(ask, &Answer::Skip(index), players));
        }
        if is_full {
            has_more = true;
            break;
        }
    }
    if question.optional && !is_trigger {
        push_if_new(&mut steps, write_step(ask, &Answer::Decline, players));
    }
    if has_more {
        steps.push("...".into());
    }
    steps
}

fn push_if_new(steps: &mut Vec<String>, step: String) {
    if !steps.contains(&step) {
        steps.push(step);
    }
}

/// A few of the legal selections of an offer.
struct OfferExamples {
    selections: Vec<Selection>,
    has_more: bool,
}

impl OfferExamples {
    fn find(ask: &Ask, offer: &Offer) -> OfferExamples {
        let anything = WantedSelection::default();
        match find_selections(ask, offer, anything, EXAMPLES_PER_OFFER + 1) {
            Ok(mut selections) => {
                let has_more = selections.len() > EXAMPLES_PER_OFFER;
                selections.truncate(EXAMPLES_PER_OFFER);
                OfferExamples {
                    selections,
                    has_more,
                }
            }
            Err(TooMany) => OfferExamples {
                selections: Vec::from_iter(ask.complete(offer, &Selection::default())),
                has_more: true,
            },
        }
    }
}
