//! The rulebook: loaded content together with the behaviour that scripts declared for it.

use super::{CardRules, ModeRules, Pattern, Script, ScriptId};
use crate::base::{Name, Text};
use crate::engine::content::{Beneficiary, CardKind, Catalog, Content, ModeInfo, Role};

pub struct Rulebook {
    pub content: Content,
    /// Skills by id.
    pub skills: Catalog<ScriptId>,
    /// Everything that owns handlers, indexed by [`ScriptId`].
    pub scripts: Vec<Script>,
    /// Named effects by id, such as `pack:skill.effect`.
    pub armable: Catalog<ScriptId>,
    /// In the order of `content.cards`.
    pub cards: Vec<CardRules>,
    /// The skills of each general, in the order of `content.generals`.
    pub general_skills: Vec<Vec<Name>>,
    pub modes: Catalog<ModeRules>,
    /// What may be asked for to rescue oneself, and somebody else.
    pub rescuers: [Pattern; 2],
}

impl Rulebook {
    pub fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[id.0 as usize]
    }

    /// A skill or a named effect.
    pub fn holdable(&self, id: Name) -> Option<ScriptId> {
        self.skills
            .get(id)
            .or_else(|| self.armable.get(id))
            .copied()
    }

    pub fn card_position(&self, kind: Name) -> usize {
        self.content
            .cards
            .position(kind)
            .expect("a game is loaded only if the rulebook has all its cards")
    }

    #[inline]
    pub fn card(&self, kind: Name) -> &CardKind {
        self.content.cards.at(self.card_position(kind))
    }

    pub fn card_rules(&self, kind: Name) -> &CardRules {
        &self.cards[self.card_position(kind)]
    }

    pub fn skills_of(&self, general: Name) -> &[Name] {
        self.content
            .generals
            .position(general)
            .map_or(&[], |position| &self.general_skills[position])
    }

    pub fn mode(&self, mode: Name) -> &ModeInfo {
        self.content
            .modes
            .get(mode)
            .expect("a game is loaded only if the rulebook has its mode")
    }

    pub fn role(&self, mode: Name, role: Option<Name>) -> Option<&Role> {
        self.mode(mode).role(role?)
    }

    /// The name of the skill, card or mode with this id.
    pub fn title(&self, id: Name) -> Text {
        let content = &self.content;
        let name = content.cards.get(id).map(|card| &card.name);
        let name = name.or_else(|| content.skills.get(id).map(|skill| &skill.name));
        let name = name.or_else(|| content.modes.get(id).map(|mode| &mode.name));
        name.cloned()
            .unwrap_or_else(|| Text::same(id.bare().as_str()))
    }

    /// Works out from the cards' data what answers what.
    pub fn link_answers(&mut self) {
        let kinds = || self.content.cards.iter().map(|(_, kind)| kind);
        let split = |answers: Vec<(Name, Beneficiary)>| {
            let for_anyone = answers
                .iter()
                .filter(|(_, whom)| *whom == Beneficiary::Anyone);
            [
                Pattern::named(answers.iter().map(|(id, _)| *id)),
                Pattern::named(for_anyone.map(|(id, _)| *id)),
            ]
        };
        let answers: Vec<&CardKind> = kinds()
            .filter(|kind| !kind.offsets_families.is_empty() || !kind.offsets_types.is_empty())
            .collect();
        for (kind, rules) in kinds().zip(&mut self.cards) {
            let offsetters = answers.iter().filter(|answer| {
                let names = &answer.offsets_families;
                names.contains(&kind.family)
                    || names.contains(&kind.id)
                    || answer.offsets_types.contains(&kind.card_type)
            });
            rules.offsetters = split(
                offsetters
                    .map(|answer| (answer.id, answer.offsets_for))
                    .collect(),
            );
        }
        self.rescuers = split(
            kinds()
                .filter_map(|kind| Some((kind.id, kind.rescues?)))
                .collect(),
        );
    }
}
