//! One step of a scenario, such as `a play slash via wusheng with jink -> b`, once it is parsed.

use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Seat, Text};
use crate::engine::content::Face;

pub(super) struct ScenarioStep {
    /// The step as written, normalized.
    pub text: String,
    pub location: Location,
    pub seat: Seat,
    pub verb: Verb,
    /// Set if the step names an option that nothing is known to offer. A script may still build
    /// that name as it runs, so this is not always an error.
    pub unknown_option: Option<Diagnostic>,
}

pub(super) enum Verb {
    /// `play`, `recast`, `invoke`, `reveal` or `choose`.
    Do(StepAction),
    /// Asserts that the action is not legal, and answers nothing.
    Cannot(StepAction),
    /// Declines the next question, or the next that offers this card or skill.
    Decline(Option<CardOrSkill>),
    /// Ends the play phase.
    End,
}

/// A name that may be a card's, a skill's, or both.
pub(super) struct CardOrSkill {
    pub card: Option<Face>,
    pub script: Option<Name>,
}

/// What a step does, with its clauses. A clause that the step leaves out is `None`.
#[derive(Clone)]
pub(super) struct StepAction {
    pub kind: StepActionKind,
    /// After `via`: the skill that makes the card.
    pub via: Option<Name>,
    /// After `as`: one of a skill's effects or options.
    pub label: Option<String>,
    /// After `with`: the selected cards.
    pub with: Option<Vec<Face>>,
    /// After `->`: the selected players.
    pub targets: Option<Vec<Seat>>,
}

#[derive(Clone)]
pub(super) enum StepActionKind {
    Play(Face),
    Recast(Face),
    Invoke(Name),
    /// The general to reveal.
    Reveal(Name),
    Choose(ChosenItems),
}

/// Every way to read what follows `choose`. The question decides between them.
#[derive(Clone)]
pub(super) struct ChosenItems {
    pub option: String,
    pub cards: Option<Vec<Face>>,
    pub players: Option<Vec<Seat>>,
}

impl ScenarioStep {
    pub fn is_cannot(&self) -> bool {
        matches!(self.verb, Verb::Cannot(_))
    }

    /// The one action that an `invoke` makes with a `choose` that supplies what it leaves out.
    pub fn joined_with(&self, next: &ScenarioStep) -> Option<StepAction> {
        let (Verb::Do(first), Verb::Do(second)) = (&self.verb, &next.verb) else {
            return None;
        };
        let (StepActionKind::Invoke(_), StepActionKind::Choose(items)) =
            (&first.kind, &second.kind)
        else {
            return None;
        };
        let cards = items.cards.as_ref().or(second.with.as_ref());
        let players = items.players.as_ref().or(second.targets.as_ref());
        let is_option = items.cards.is_none() && items.players.is_none();
        let repeats_cards = cards.is_some() && first.with.is_some();
        let repeats_players = players.is_some() && first.targets.is_some();
        if self.seat != next.seat || is_option || repeats_cards || repeats_players {
            return None;
        }
        Some(StepAction {
            with: cards.or(first.with.as_ref()).cloned(),
            targets: players.or(first.targets.as_ref()).cloned(),
            ..first.clone()
        })
    }

    /// An error that points at this step.
    pub fn error(&self, message: Text) -> Diagnostic {
        Diagnostic::error(message).at(self.location.clone())
    }
}

impl StepAction {
    /// The real cards that the step names. A card that is played `via` a skill is not one of them.
    pub fn real_cards(&self) -> &[Face] {
        if let Some(cards) = &self.with {
            return cards;
        }
        match &self.kind {
            StepActionKind::Play(card) | StepActionKind::Recast(card) if self.via.is_none() => {
                std::slice::from_ref(card)
            }
            _ => &[],
        }
    }
}
