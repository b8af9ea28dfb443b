//! Skills that are only a text so far.

use super::registry::Registry;
use crate::base::Name;
use crate::base::source::{Diagnostic, Location};
use crate::engine::lua::factories::Factory;
use crate::engine::rules::Script;

/// Gives each draft a script with no effect, so that it can be held and named like any skill.
pub fn add_draft_scripts(registry: &mut Registry, diagnostics: &mut Vec<Diagnostic>) {
    let mut drafts: Vec<(Name, Location)> = Vec::new();
    for (id, skill) in registry.content.skills.iter() {
        if skill.is_draft {
            drafts.push((id, skill.location.clone()));
        }
    }
    for (id, location) in drafts {
        let Some(&script) = registry.skills.get(id) else {
            let script = registry.draft_script(id, location);
            registry.add(Factory::Skill, script);
            continue;
        };
        diagnostics.push(written_draft_warning(registry.script(script)).at(location));
        if let Some(skill) = registry.content.skills.get_mut(id) {
            skill.is_draft = false;
        }
    }
}

pub fn written_draft_warning(script: &Script) -> Diagnostic {
    let id = script.id.bare();
    let place = &script.location;
    let message = text!(
        "`{id}` is marked as a draft, but has a script at {place}, which is used",
        "`{id}` 标为草稿，但在 {place} 已有脚本，将以脚本为准"
    );
    Diagnostic::warning(message).help(text!("remove `draft = true`", "请删去 `draft = true`"))
}
