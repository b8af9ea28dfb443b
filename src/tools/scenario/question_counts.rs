//! Who is asked: the questions of a run, and the items of `expect.asked` that describe some.

use super::names::{NameResolver, Resolved};
use super::planner::Planner;
use crate::base::source::Diagnostic;
use crate::base::{Name, Seat};
use crate::engine::content::Node;
use crate::engine::rules::{Action, Ask, Topic};

/// What checks need to know of a question.
pub(super) struct AskedQuestion {
    /// The seat that answers.
    decider: Seat,
    topic: Topic,
    /// The skill or card that asks, and those that are offered, each card with its family.
    about: Vec<Name>,
}

impl AskedQuestion {
    pub fn new(ask: &Ask) -> AskedQuestion {
        let game = ask.game_with_secrets();
        let question = ask.question;
        let mut about = Vec::from_iter(question.cause);
        for offer in &question.offers {
            about.extend(offer.skill(&game.book));
            let kind = match offer.action {
                Action::Play | Action::Recast(None) => {
                    offer.pool.first().map(|card| game.card(*card).kind)
                }
                Action::Convert(_, kind) | Action::Aim(kind) => Some(kind),
                _ => None,
            };
            if let Some(kind) = kind {
                about.extend([kind, game.book.card(kind).family]);
            }
        }
        AskedQuestion {
            decider: question.decider,
            topic: question.topic,
            about,
        }
    }
}

#[derive(Default)]
pub(super) struct QuestionFilter {
    player: Option<Seat>,
    /// `None` admits every topic but the play-phase question's.
    topic: Option<Topic>,
    /// The question must be about each of these.
    about: Vec<Name>,
}

impl QuestionFilter {
    pub fn of_player(seat: Seat) -> QuestionFilter {
        QuestionFilter {
            player: Some(seat),
            ..QuestionFilter::default()
        }
    }

    pub fn count(&self, questions: &[AskedQuestion]) -> usize {
        let admitted = questions.iter().filter(|question| self.admits(question));
        admitted.count()
    }

    fn admits(&self, question: &AskedQuestion) -> bool {
        let has_topic = match self.topic {
            Some(topic) => question.topic == topic,
            None => question.topic != Topic::Play,
        };
        has_topic
            && self.player.is_none_or(|seat| seat == question.decider)
            && self.about.iter().all(|id| question.about.contains(id))
    }
}

impl Planner<'_> {
    pub(super) fn question_filter(&mut self, item: &Node) -> QuestionFilter {
        let mut about = Vec::new();
        about.extend(self.resolve_key(item, "skill", NameResolver::script));
        about.extend(self.resolve_key(item, "card", card_kind));
        QuestionFilter {
            player: self.resolve_key(item, "player", NameResolver::player),
            topic: item.keyword("topic"),
            about,
        }
    }
}

fn card_kind(names: &NameResolver, written: &str) -> Resolved<Name> {
    let face = names.card(written)?;
    if face.suit.is_none() && face.rank.is_none() {
        return Ok(face.kind);
    }
    let message = text!(
        "a question is about a card's name, with no suit or rank",
        "询问只针对牌名，不含花色和点数"
    );
    let help = text!(
        "`expect.offered` counts the questions that offer one card",
        "要统计可选某张牌的询问，请用 `expect.offered`"
    );
    Err(Diagnostic::error(message).help(help))
}
