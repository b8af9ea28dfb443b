//! Reports the skills, modes and cards that the TOML data names and no script defines.

use super::registry::Registry;
use crate::base::source::{Diagnostic, Location, has_too_many_problems};
use crate::base::{Name, Text, did_you_mean};
use crate::engine::content::{CardKind, SkillReference, attribute_to_set_flag};
use crate::engine::lua::factories::Factory;

pub fn report_missing_scripts(registry: &Registry, diagnostics: &mut Vec<Diagnostic>) {
    let content = &registry.content;
    for (id, skill) in content.skills.iter() {
        if registry.skills.get(id).is_none() {
            report_no_script(registry, Factory::Skill, id, &skill.location, diagnostics);
        }
    }
    for (id, mode) in content.modes.iter() {
        if registry.modes.get(id).is_none() {
            report_no_script(registry, Factory::Mode, id, &mode.location, diagnostics);
        }
    }
    for (id, kind) in content.cards.iter() {
        let family = content.cards.get(kind.family);
        let family_has_a_use = family.is_some_and(|family| has_a_use(registry, family));
        if !has_a_use(registry, kind) && !family_has_a_use {
            report_no_script(registry, Factory::Card, id, &kind.location, diagnostics);
        }
    }
}

/// Whether a card has a script, or can be equipped, recast or used to offset without one. A mistake
/// in its table may be hiding such a use.
fn has_a_use(registry: &Registry, kind: &CardKind) -> bool {
    registry.cards.get(kind.id).is_some()
        || kind.has_errors
        || kind.card_type.slot().is_some()
        || kind.recastable
        || !kind.offsets_families.is_empty()
        || !kind.offsets_types.is_empty()
}

fn report_no_script(
    registry: &Registry,
    factory: Factory,
    id: Name,
    location: &Location,
    diagnostics: &mut Vec<Diagnostic>,
) {
    if has_too_many_problems(diagnostics) {
        return;
    }
    let id = id.bare().as_str();
    if is_in_failed_file(registry, id) || has_error_at(location, diagnostics) {
        return;
    }
    let other_ids = registry
        .catalog(factory)
        .iter()
        .map(|(defined, _)| defined.bare().as_str())
        .filter(|defined| *defined != id);
    let mut problem = Diagnostic::error(text!("`{id}` has no script", "`{id}` 没有脚本"))
        .at(location.clone())
        .help(did_you_mean(id, other_ids))
        .help(how_to_define(factory, id));
    if factory == Factory::Skill {
        problem = problem.help(text!(
            "if it is only a text so far, add `draft = true`",
            "若目前只有描述，请加上 `draft = true`"
        ));
    }
    diagnostics.push(problem);
}

/// Reports a general's skill that wasn't found in `packs`, unless another error explains that.
pub fn report_unknown_skill(
    registry: &Registry,
    reference: &SkillReference,
    packs: &[Name],
    mut problem: Diagnostic,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let written = &reference.written;
    // A skill with a TOML table has been reported there as having no script.
    let has_table = Name::existing(written)
        .is_some_and(|name| registry.content.skills.find(name, packs).is_some());
    if has_table || is_in_failed_file(registry, written) {
        return;
    }
    if problem.help.is_empty() {
        problem = problem.help(how_to_define(Factory::Skill, written));
    }
    problem = problem.at(reference.location.clone());
    attribute_to_set_flag(&mut problem);
    diagnostics.push(problem);
}

/// Whether an error has been reported inside this place, as it has for a header that is wrong.
fn has_error_at(location: &Location, diagnostics: &[Diagnostic]) -> bool {
    let errors = diagnostics.iter().filter(|problem| problem.is_error());
    let mut places = errors.filter_map(|error| error.location.as_ref());
    let span = location.span.start..=location.span.end;
    places.any(|place| span.contains(&place.span.start) && place.file.path == location.file.path)
}

/// Whether a script that failed, or that could not be decoded, was probably going to define this id.
fn is_in_failed_file(registry: &Registry, id: &str) -> bool {
    let packs = registry.content.packs.iter();
    let undecoded_files = packs.flat_map(|pack| &pack.undecoded_files);
    let mut files = registry.failed_files.iter().chain(undecoded_files);
    files.any(|file| has_in_quotes(&file.text, id) || defines_misspelt(&file.text, id))
}

fn has_in_quotes(script: &str, id: &str) -> bool {
    script.contains(&format!("\"{id}\"")) || script.contains(&format!("'{id}'"))
}

/// A card or mode needs a table, so a typo in its id is what made the script fail.
fn defines_misspelt(script: &str, id: &str) -> bool {
    let after_calls = ["sgs.card(", "sgs.mode("]
        .into_iter()
        .flat_map(|call| script.split(call).skip(1));
    let written_ids = after_calls.filter_map(|rest| rest.split(['"', '\'']).nth(1));
    did_you_mean(id, written_ids).is_some()
}

fn how_to_define(factory: Factory, id: &str) -> Text {
    let function = match factory {
        Factory::Card => "card",
        Factory::Mode => "mode",
        _ => "skill",
    };
    text!(
        "define it in scripts/ with `sgs.{function}(\"{id}\", ...)`",
        "请在 scripts/ 中用 `sgs.{function}(\"{id}\", ...)` 定义它"
    )
}
