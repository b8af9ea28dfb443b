//! The rulebook: loaded content together with the behaviour that scripts declared for it.

use super::{CardRules, ModeRules, OptionRules, Pattern, Script, ScriptId, ScriptKind};
use crate::base::{Name, Text};
use crate::engine::content::{Beneficiary, CardKind, Catalog, Content, ModeInfo, Role};
use crate::engine::state::{Handler, Player, State};

pub struct Rulebook {
    pub content: Content,
    /// Skills by id.
    pub skills: Catalog<ScriptId>,
    /// Everything that owns handlers, indexed by [`ScriptId`].
    pub scripts: Vec<Script>,
    /// The named effects that can be armed on a player, by id, such as `pack:skill.effect`.
    pub armable: Catalog<ScriptId>,
    /// In the order of `content.cards`.
    pub cards: Vec<CardRules>,
    /// The skills of each general, in the order of `content.generals`.
    pub general_skills: Vec<Vec<Name>>,
    pub modes: Catalog<ModeRules>,
    /// The table options that have a script.
    pub options: Catalog<OptionRules>,
    /// The cards with which a dying player may rescue themself, then those with which anybody else
    /// may.
    pub rescuers: [Pattern; 2],
}

impl Rulebook {
    pub fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[id.index()]
    }

    /// The script of something that a player can hold: a skill or a named effect.
    pub fn skill_or_named_effect(&self, id: Name) -> Option<ScriptId> {
        self.skills
            .get(id)
            .or_else(|| self.armable.get(id))
            .copied()
    }

    /// Where a kind of card is in `cards` and in `content.cards`.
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

    /// An unknown general has no skills.
    pub fn skills_of(&self, general: Name) -> &[Name] {
        match self.content.generals.position(general) {
            Some(position) => &self.general_skills[position],
            None => &[],
        }
    }

    /// A player's skills, each once, without armed effects and equipment.
    pub fn held_skills(&self, player: &Player) -> Vec<Name> {
        let mut skills = Vec::new();
        for grant in &player.skills {
            if self.skills.get(grant.skill).is_some() && !skills.contains(&grant.skill) {
                skills.push(grant.skill);
            }
        }
        skills
    }

    pub fn mode(&self, mode: Name) -> &ModeInfo {
        self.content
            .modes
            .get(mode)
            .expect("a game is loaded only if the rulebook has its mode")
    }

    /// The rules of the options that are on.
    pub fn option_rules(&self, state: &State) -> impl Iterator<Item = &OptionRules> {
        let ids = state.options.iter().map(|(id, _)| *id);
        ids.filter_map(|id| self.options.get(id))
    }

    /// The `choose_generals` of the last option that is on and has one, or else the mode's.
    pub fn general_chooser(&self, state: &State) -> Option<(ScriptId, Handler)> {
        let options = self.option_rules(state);
        let of_options = options.filter_map(|rules| Some((rules.script, rules.choose_generals?)));
        let mode = self.modes.get(state.mode)?;
        let of_mode = mode.choose_generals.map(|handler| (mode.script, handler));
        of_options.last().or(of_mode)
    }

    /// Whether a script is that of a table option, and not of the mode or anything else.
    pub fn is_option_script(&self, script: &Script) -> bool {
        let rules = self.options.get(script.title);
        rules.is_some_and(|rules| rules.script == script.parent)
    }

    pub fn role(&self, mode: Name, role: Option<Name>) -> Option<&Role> {
        self.mode(mode).role(role?)
    }

    /// Whether the role leads its side. The first such player goes first.
    pub(super) fn is_leader(&self, mode: Name, role: Option<Name>) -> bool {
        self.role(mode, role).is_some_and(|role| role.leader)
    }

    /// Whether lord skills work for a player with this role.
    pub fn has_lord_skills(&self, mode: Name, role: Option<Name>) -> bool {
        self.is_leader(mode, role) && self.mode(mode).lord_skills
    }

    /// Whether everybody knows who has the role.
    pub(super) fn is_open_role(&self, mode: Name, role: Name) -> bool {
        self.role(mode, Some(role)).is_some_and(|role| role.open)
    }

    /// The name of the card, or else the skill, or else the mode or option with this id.
    pub fn title(&self, id: Name) -> Text {
        if let Some(card) = self.content.cards.get(id) {
            card.name.clone()
        } else if let Some(skill) = self.content.skills.get(id) {
            skill.name.clone()
        } else if let Some(mode) = self.content.modes.get(id) {
            mode.name.clone()
        } else if let Some(option) = self.content.options.get(id) {
            option.name.clone()
        } else {
            Text::same(id.bare().as_str())
        }
    }

    /// Whether a skill has this id, other than that of an equipment card.
    pub fn is_standalone_skill(&self, id: Name) -> bool {
        let script = self.skills.get(id);
        script.is_some_and(|script| self.script(*script).kind == ScriptKind::Skill)
    }

    /// Whether a skill is only a text so far, and does nothing.
    pub fn is_draft(&self, skill: Name) -> bool {
        let info = self.content.skills.get(skill);
        info.is_some_and(|info| info.is_draft)
    }

    /// A general's skills without the drafts.
    pub fn working_skills_of(&self, general: Name) -> Vec<Name> {
        let mut skills = self.skills_of(general).to_vec();
        skills.retain(|skill| !self.is_draft(*skill));
        skills
    }

    /// A skill's name for where its rule isn't shown, which says so if it is a draft.
    pub fn skill_label(&self, id: Name) -> Text {
        let title = self.skill_title(id);
        if !self.is_draft(id) {
            return title;
        }
        let Text { en, zh } = title;
        text!("{en} (draft)", "{zh}（草稿）")
    }

    /// Like [`Rulebook::title`], but a skill goes before a card that shares its id.
    pub fn skill_title(&self, id: Name) -> Text {
        match self.content.skills.get(id) {
            _ if !self.is_standalone_skill(id) => self.title(id),
            Some(skill) => skill.name.clone(),
            None => Text::same(id.bare().as_str()),
        }
    }

    /// The name of the skill, card or mode that a script belongs to, whatever else has its id.
    pub fn script_title(&self, script: &Script) -> Text {
        if self.is_option_script(script)
            && let Some(option) = self.content.options.get(script.title)
        {
            return option.name.clone();
        }
        match (script.kind, self.content.modes.get(script.title)) {
            (ScriptKind::Skill, _) => self.skill_title(script.title),
            (ScriptKind::Mode, Some(mode)) => mode.name.clone(),
            _ => self.title(script.title),
        }
    }

    /// Works out from the cards' data which cards offset each card, and which rescue the dying.
    pub fn link_answers(&mut self) {
        let kinds: Vec<&CardKind> = self.content.cards.iter().map(|(_, kind)| kind).collect();
        // Few cards offset anything, so picking them out first keeps the loop below short.
        let mut answers = kinds.clone();
        answers.retain(|kind| !kind.offsets_families.is_empty() || !kind.offsets_types.is_empty());

        for (kind, rules) in kinds.iter().zip(&mut self.cards) {
            rules.offsetters = Default::default();
            for answer in &answers {
                if offsets(answer, kind) {
                    add_answer(&mut rules.offsetters, answer.id, answer.offsets_for);
                }
            }
        }

        self.rescuers = Default::default();
        for kind in kinds {
            if let Some(beneficiary) = kind.rescues {
                add_answer(&mut self.rescuers, kind.id, beneficiary);
            }
        }
    }
}

fn offsets(answer: &CardKind, card: &CardKind) -> bool {
    answer.offsets_families.contains(&card.family)
        || answer.offsets_families.contains(&card.id)
        || answer.offsets_types.contains(&card.card_type)
}

/// Adds a card to what the affected player may answer with, and if it can help anyone, also to
/// what the others may.
fn add_answer(patterns: &mut [Pattern; 2], card: Name, beneficiary: Beneficiary) {
    let [for_oneself, for_others] = patterns;
    for_oneself.names.push(card);
    if beneficiary == Beneficiary::Anyone {
        for_others.names.push(card);
    }
}
