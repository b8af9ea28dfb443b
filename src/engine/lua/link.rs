//! Joins what the scripts declared with the data into a rulebook, and reports what doesn't meet up.

use super::declarations;
use super::errors::LuaCallError;
use super::factories::Factory;
use super::registry::Registry;
use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Text, did_you_mean};
use crate::engine::content::{CardKind, Catalog, SkillInfo, SkillReference, name_the_flag};
use crate::engine::rules::{Aiming, CardRules, Rulebook, ScriptKind, TargetRule};

pub(super) fn link(mut registry: Registry, diagnostics: &mut Vec<Diagnostic>) -> Rulebook {
    let mut cards: Vec<Option<CardRules>> = vec![None; registry.content.cards.iter().len()];
    let mut modes = Catalog::new(text!("mode", "模式"));
    for (index, specs) in std::mem::take(&mut registry.specs).into_iter().enumerate() {
        for spec in &specs {
            let (scope, script) = (registry.scope(spec.pack), &registry.scripts[index]);
            let mut errors: Vec<LuaCallError> = Vec::new();
            match spec.factory {
                Factory::Skill | Factory::Effect => {}
                Factory::Card => {
                    let rules = declarations::card(scope, script, &spec.args)
                        .map_err(|error| errors.push(error));
                    registry
                        .content
                        .cards
                        .position(script.id)
                        .into_iter()
                        .for_each(|at| cards[at] = Some(rules.clone().unwrap_or_default()));
                }
                Factory::Mode => match declarations::mode(scope, script, &spec.args) {
                    Ok(rules) => modes.insert(script.id, rules),
                    Err(error) => errors.push(error),
                },
                Factory::Borrow => {
                    match declarations::borrowed(scope, script, spec, &registry.scripts[..index]) {
                        Ok(effects) => registry.scripts[index].effects.extend(effects),
                        Err(error) => errors.push(error),
                    }
                }
                _ => {
                    let effect = declarations::effect(scope, script, spec, &mut errors);
                    registry.scripts[index].effects.extend(effect);
                }
            }
            diagnostics.extend(
                errors
                    .into_iter()
                    .map(|error| error.at(Some(spec.location.clone())).script_error().into()),
            );
        }
        let script = &registry.scripts[index];
        if specs.len() == 1
            && script.kind != ScriptKind::Card
            && script.kind != ScriptKind::Mode
            && registry.failed.is_empty()
        {
            let id = script.id.bare();
            diagnostics.push(
                Diagnostic::warning(text!("`{id}` has no effect", "`{id}` 没有任何效果"))
                    .at(script.location.clone()),
            );
        }
    }
    patch_skills(&mut registry, diagnostics);
    report_missing_scripts(&registry, &cards, diagnostics);
    let general_skills = general_skills(&registry, diagnostics);
    let cards = registry
        .content
        .cards
        .iter()
        .map(|(_, kind)| card_rules(&registry, &cards, kind))
        .collect();
    let Registry {
        content,
        scripts,
        skills,
        armable,
        ..
    } = registry;
    let mut book = Rulebook {
        content,
        skills,
        scripts,
        armable,
        cards,
        general_skills,
        modes,
        rescuers: Default::default(),
    };
    book.link_answers();
    book
}

/// A card with no script behaves as its family does, and equipment is used on oneself.
fn card_rules(registry: &Registry, scripted: &[Option<CardRules>], kind: &CardKind) -> CardRules {
    let of = |id: Name| scripted[registry.content.cards.position(id)?].clone();
    let mut rules = of(kind.id).or_else(|| of(kind.family)).unwrap_or_default();
    if kind.card_type.slot().is_some() {
        rules
            .aiming
            .get_or_insert((Aiming::User, TargetRule::default()));
    }
    rules
}

impl Registry {
    /// Whether a script that failed was probably going to define this.
    fn was_cut_off(&self, id: &str) -> bool {
        self.failed.iter().any(|file| {
            file.text.contains(&format!("\"{id}\"")) || file.text.contains(&format!("'{id}'"))
        })
    }
}

fn general_skills(registry: &Registry, diagnostics: &mut Vec<Diagnostic>) -> Vec<Vec<Name>> {
    let content = &registry.content;
    let mut resolve = |reference: &SkillReference| {
        let scope = reference
            .pack
            .map_or(&[][..], |pack| content.scopes.of(pack));
        let written = &reference.written;
        let report = |mut problem: Diagnostic| {
            let has_table = Name::existing(written)
                .is_some_and(|name| content.skills.find(name, scope).is_some());
            if !has_table && !registry.was_cut_off(written) {
                if problem.help.is_empty() {
                    problem = problem.help(write_script("skill", written));
                }
                name_the_flag(diagnostics.push_mut(problem.at(reference.location.clone())));
            }
        };
        registry.skills.resolve(written, scope).map_err(report).ok()
    };
    content
        .generals
        .iter()
        .map(|(_, general)| general.skills.iter().filter_map(&mut resolve).collect())
        .collect()
}

fn write_script(factory: &str, id: &str) -> Text {
    text!(
        "define it in scripts/ with `sgs.{factory}(\"{id}\", ...)`",
        "请在 scripts/ 中用 `sgs.{factory}(\"{id}\", ...)` 定义它"
    )
}

fn report_missing_scripts(
    registry: &Registry,
    cards: &[Option<CardRules>],
    diagnostics: &mut Vec<Diagnostic>,
) {
    let content = &registry.content;
    let mut report = |factory: &str, id: Name, location: &Location, defined: &Catalog<_>| {
        let id = id.bare().as_str();
        if !registry.was_cut_off(id) {
            let missing = Diagnostic::error(text!("`{id}` has no script", "`{id}` 没有脚本"))
                .at(location.clone());
            let near = did_you_mean(
                id,
                defined
                    .iter()
                    .map(|(id, _)| id.bare().as_str())
                    .filter(|near| *near != id),
            );
            diagnostics.push(missing.help(near).help(write_script(factory, id)));
        }
    };
    for (id, skill) in content
        .skills
        .iter()
        .filter(|(id, _)| registry.skills.get(*id).is_none())
    {
        report("skill", id, &skill.location, &registry.skills);
    }
    for (id, mode) in content
        .modes
        .iter()
        .filter(|(id, _)| registry.modes.get(*id).is_none())
    {
        report("mode", id, &mode.location, &registry.modes);
    }
    let needs_none = |kind: &CardKind| {
        let scripted = content
            .cards
            .position(kind.id)
            .is_some_and(|position| cards[position].is_some());
        scripted
            || kind.card_type.slot().is_some()
            || kind.recastable
            || kind.offsets_families.len() + kind.offsets_types.len() > 0
    };
    for (id, kind) in content.cards.iter() {
        if !needs_none(kind) && !content.cards.get(kind.family).is_some_and(needs_none) {
            report("card", id, &kind.location, &registry.cards);
        }
    }
}

/// Gives a TOML override to a skill that so far had only a script.
fn patch_skills(registry: &mut Registry, diagnostics: &mut Vec<Diagnostic>) {
    for patch in std::mem::take(&mut registry.content.skill_patches) {
        match registry
            .skills
            .resolve(&patch.written, registry.content.scopes.of(patch.pack))
        {
            Ok(id) => {
                let earlier = registry.content.skills.get(id);
                let name = patch
                    .name
                    .or(earlier.map(|skill| skill.name.clone()))
                    .unwrap_or_else(|| Text::same(id.bare().as_str()));
                let text = patch
                    .text
                    .or(earlier.map(|skill| skill.text.clone()))
                    .unwrap_or_default();
                let params = earlier
                    .iter()
                    .flat_map(|skill| skill.params.clone())
                    .chain(patch.params)
                    .collect();
                let mut hints = earlier.map(|skill| skill.hints.clone()).unwrap_or_default();
                (hints.keep, hints.bonus) = (
                    patch.hints.keep.or(hints.keep),
                    patch.hints.bonus.or(hints.bonus),
                );
                let skill = SkillInfo {
                    name,
                    text,
                    params,
                    hints,
                    location: patch.location,
                };
                registry.content.skills.insert(id, skill);
            }
            Err(problem) => diagnostics.push(problem.at(patch.location)),
        }
    }
}
