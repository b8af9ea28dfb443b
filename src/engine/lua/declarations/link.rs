//! Joins what the scripts declared with the TOML data into a rulebook.

use super::cards_and_modes::{read_card, read_mode, read_option};
use super::drafts::{add_draft_scripts, written_draft_warning};
use super::effects::{read_borrowed_effects, read_effect};
use super::factory_call::FactoryCall;
use super::kinds::check_has_clause;
use super::missing::{report_missing_scripts, report_unknown_skill};
use super::registry::Registry;
use crate::base::source::Diagnostic;
use crate::base::{Name, Text};
use crate::engine::content::{CardKind, Catalog, SkillInfo, SkillPatch, SkillReference};
use crate::engine::lua::errors::LuaCallError;
use crate::engine::lua::factories::Factory;
use crate::engine::rules::{
    Aiming, CardRules, ModeRules, OptionRules, Rulebook, ScriptKind, TargetRule,
};

pub fn link(mut registry: Registry, diagnostics: &mut Vec<Diagnostic>) -> Rulebook {
    add_draft_scripts(&mut registry, diagnostics);
    let rules = read_all_calls(&mut registry, diagnostics);
    apply_skill_patches(&mut registry, diagnostics);
    report_missing_scripts(&registry, diagnostics);
    let general_skills = general_skills(&registry, diagnostics);
    let card_kinds = registry.content.cards.iter();
    let cards = card_kinds.map(|(_, kind)| rules.of_card(kind)).collect();
    let later_packs = registry.content.scopes.later_packs().to_vec();
    let mut book = Rulebook {
        content: registry.content,
        skills: registry.skills,
        scripts: registry.scripts,
        armable: registry.named_effects,
        cards,
        general_skills,
        modes: rules.modes.with_later_packs(&later_packs),
        options: rules.options.with_later_packs(&later_packs),
        rescuers: Default::default(),
    };
    book.link_answers();
    book
}

/// What the calls to `sgs.card`, `sgs.mode` and `sgs.option` say.
struct DeclaredRules {
    cards: Catalog<CardRules>,
    modes: Catalog<ModeRules>,
    options: Catalog<OptionRules>,
}

impl DeclaredRules {
    /// A card with no script behaves as its family does, and equipment is used on oneself.
    fn of_card(&self, kind: &CardKind) -> CardRules {
        let declared = self.cards.get(kind.id).or(self.cards.get(kind.family));
        let mut rules = declared.cloned().unwrap_or_default();
        if kind.card_type.slot().is_some() && rules.aiming.is_none() {
            rules.aiming = Some((Aiming::User, TargetRule::default()));
        }
        rules
    }
}

/// Gives each script its effects, and returns the rules of cards and modes.
fn read_all_calls(registry: &mut Registry, diagnostics: &mut Vec<Diagnostic>) -> DeclaredRules {
    let mut rules = DeclaredRules {
        cards: Catalog::new(text!("card", "卡牌")),
        modes: Catalog::new(text!("mode", "模式")),
        options: Catalog::new(text!("option", "选项")),
    };
    let calls_by_script = std::mem::take(&mut registry.calls);
    for (index, calls) in calls_by_script.iter().enumerate() {
        let mut is_sound = registry.failed_files.is_empty();
        for call in calls {
            for error in read_call(registry, index, call, &mut rules, diagnostics) {
                is_sound = false;
                diagnostics.push(error.at(Some(call.location.clone())).into());
            }
        }

        let script = &registry.scripts[index];
        // What is left of a file from before a reload has no calls.
        if is_sound
            && !calls.is_empty()
            && let Err(error) = check_has_clause(script)
        {
            diagnostics.push(error.at(Some(script.location.clone())).into());
        }
        let is_skill = !matches!(script.kind, ScriptKind::Card | ScriptKind::Mode);
        let has_only_definition = calls.len() == 1;
        if is_skill && has_only_definition && registry.failed_files.is_empty() {
            let id = script.id.bare();
            let message = text!("`{id}` has no effect", "`{id}` 没有任何效果");
            diagnostics.push(Diagnostic::warning(message).at(script.location.clone()));
        }
    }
    rules
}

/// Reads one call about the script with this index, and returns the mistakes in it.
fn read_call(
    registry: &mut Registry,
    index: usize,
    call: &FactoryCall,
    rules: &mut DeclaredRules,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<LuaCallError> {
    let scope = registry.scope(call.pack);
    let script = &registry.scripts[index];
    let mut errors = Vec::new();
    match call.factory {
        // The registry has read all of these already.
        Factory::Skill | Factory::Effect => {}
        Factory::Card => match read_card(scope, script, call, warnings) {
            Ok(card) => rules.cards.insert(script.id, card),
            Err(error) => {
                rules.cards.insert(script.id, CardRules::default());
                errors.push(error);
            }
        },
        Factory::Mode => match read_mode(scope, script, call) {
            Ok(mode) => rules.modes.insert(script.id, mode),
            Err(error) => errors.push(error),
        },
        Factory::TableOption => match read_option(scope, script, call) {
            Ok(option) => rules.options.insert(script.id, option),
            Err(error) => errors.push(error),
        },
        Factory::Borrow => {
            let earlier_scripts = &registry.scripts[..index];
            match read_borrowed_effects(scope, script, call, earlier_scripts) {
                Ok(effects) => registry.scripts[index].effects.extend(effects),
                Err(error) => errors.push(error),
            }
        }
        Factory::On | Factory::Active | Factory::Convert | Factory::Modify => {
            if let Some(effects) = read_effect(scope, script, call, &mut errors, warnings) {
                registry.scripts[index].effects.extend(effects);
            }
        }
    }
    errors
}

/// The full ids of each general's skills, in the order of the catalog of generals.
fn general_skills(registry: &Registry, diagnostics: &mut Vec<Diagnostic>) -> Vec<Vec<Name>> {
    let mut skills_by_general = Vec::new();
    for (_, general) in registry.content.generals.iter() {
        let mut skills = Vec::new();
        for reference in &general.skills {
            let packs = visible_packs(registry, reference);
            match registry.skills.resolve(&reference.written, packs) {
                Ok(id) => skills.push(id),
                Err(problem) => {
                    report_unknown_skill(registry, reference, packs, problem, diagnostics);
                }
            }
        }
        skills_by_general.push(skills);
    }
    skills_by_general
}

fn visible_packs<'a>(registry: &'a Registry, reference: &SkillReference) -> &'a [Name] {
    match reference.pack {
        Some(pack) => registry.content.scopes.of(pack),
        None => &[],
    }
}

/// Applies the TOML overrides that had to wait, because their skill so far had only a script.
fn apply_skill_patches(registry: &mut Registry, diagnostics: &mut Vec<Diagnostic>) {
    let content = &mut registry.content;
    for patch in std::mem::take(&mut content.skill_patches) {
        // A later pack has a table for each skill, so a patch that waited is not for one of those.
        let packs = content.scopes.known_to(patch.pack);
        match registry.skills.resolve(&patch.written, packs) {
            Ok(id) => {
                if patch.is_draft
                    && let Some(script) = registry.skills.get(id)
                {
                    let warning = written_draft_warning(&registry.scripts[script.index()]);
                    diagnostics.push(warning.at(patch.location.clone()));
                }
                let skill = patched_skill(id, content.skills.get(id), patch);
                content.skills.insert(id, skill);
            }
            Err(problem) => diagnostics.push(problem.at(patch.location)),
        }
    }
}

fn patched_skill(id: Name, earlier: Option<&SkillInfo>, patch: SkillPatch) -> SkillInfo {
    let mut skill = match earlier {
        Some(earlier) => earlier.clone(),
        None => SkillInfo {
            name: Text::same(id.bare().as_str()),
            text: Default::default(),
            is_draft: false,
            params: Default::default(),
            hints: Default::default(),
            location: patch.location.clone(),
        },
    };
    skill.name = patch.name.unwrap_or(skill.name);
    skill.text = patch.text.unwrap_or(skill.text);
    skill.params.extend(patch.params);
    skill.hints.keep = patch.hints.keep.or(skill.hints.keep);
    skill.hints.bonus = patch.hints.bonus.or(skill.hints.bonus);
    skill.location = patch.location;
    skill
}
