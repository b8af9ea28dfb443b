//! Makes the script that a call defines, still without effects: its full id, kind, tags and params.

use super::factory_call::FactoryCall;
use super::kinds::{check_tags, read_charge};
use super::registry::Registry;
use crate::base::source::Location;
use crate::base::{Name, Text};
use crate::engine::content::{Params, check_id};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::factories::Factory;
use crate::engine::lua::input::Fields;
use crate::engine::lua::tables;
use crate::engine::rules::{Script, ScriptId, ScriptKind, Tags};

impl Registry {
    /// For `sgs.skill`, `sgs.card`, `sgs.mode` and `sgs.option`.
    pub(super) fn new_script(&self, call: &FactoryCall) -> Result<Script> {
        let scope = self.scope(call.pack);
        let written = call.arg(scope, 0, "id").word()?;
        let table_type = match call.factory {
            Factory::Card => &tables::CARD_SPEC,
            Factory::Mode => &tables::MODE_SPEC,
            Factory::TableOption => &tables::OPTION_SPEC,
            _ => &tables::TAGS,
        };
        let spec = call.arg(scope, 1, "spec").table(table_type)?;
        let id = if spec.get("override").flag()? {
            self.overridden_id(call, written)?
        } else {
            self.new_id(call, written)?
        };
        let tags = match call.factory {
            Factory::Skill => read_tags(&spec)?,
            _ => Tags::default(),
        };
        let kind = self.script_kind(call.factory, id);
        check_tags(&spec, tags, kind)?;
        let params = match self.content.options.get(id) {
            Some(option) if call.factory == Factory::TableOption => option.params.clone(),
            _ => self.params(kind, id),
        };
        Ok(Script {
            id,
            // The registry sets this when it gives the script its place.
            parent: ScriptId(0),
            title: id,
            kind,
            pack: call.pack,
            tags,
            params,
            effects: Vec::new(),
            location: call.location.clone(),
        })
    }

    /// For a skill that is only a text so far, at the place of its table.
    pub(super) fn draft_script(&self, id: Name, location: Location) -> Script {
        let kind = self.script_kind(Factory::Skill, id);
        Script {
            id,
            parent: ScriptId(0),
            title: id,
            kind,
            pack: id.pack().unwrap_or(id),
            tags: Tags::default(),
            params: self.params(kind, id),
            effects: Vec::new(),
            location,
        }
    }

    /// For `skill:effect(name)`.
    pub(super) fn new_named_effect(&self, parent: ScriptId, call: &FactoryCall) -> Result<Script> {
        let name = call.arg(self.scope(call.pack), 0, "name").word()?;
        check_id(name.as_str())?;
        let parent = self.script(parent);
        let id = Name::new(&format!("{}.{name}", parent.id));
        if let Some(earlier) = self.defined(Factory::Effect, id)
            && earlier.pack == call.pack
        {
            return Err(already_defined(name, earlier));
        }
        Ok(Script {
            id,
            pack: call.pack,
            tags: Tags::default(),
            location: call.location.clone(),
            ..parent.clone()
        })
    }

    fn defined(&self, factory: Factory, id: Name) -> Option<&Script> {
        let script = self.catalog(factory).get(id)?;
        Some(self.script(*script))
    }

    /// The full id of a definition without `override`, which must be new and the pack's own.
    fn new_id(&self, call: &FactoryCall, written: Name) -> Result<Name> {
        let packs = self.content.scopes.of(call.pack);
        let id = match call.factory {
            Factory::Card => self.content.cards.resolve(written.as_str(), packs)?,
            Factory::Mode => self.content.modes.resolve(written.as_str(), packs)?,
            Factory::TableOption => self.content.options.resolve(written.as_str(), packs)?,
            _ => {
                check_id(written.as_str())?;
                Name::qualified(call.pack, written.as_str())
            }
        };
        let earlier = match call.factory {
            Factory::Skill => self.clashing_skill(call.pack, written),
            _ => self.defined(call.factory, id),
        };
        if let Some(earlier) = earlier {
            return Err(already_defined(written, earlier).help(override_help()));
        }
        if id.pack() != Some(call.pack) {
            let message = text!(
                "`{written}` belongs to another pack",
                "`{written}` 属于另一个扩展包"
            );
            return Err(LuaCallError::new(message).help(override_help()));
        }
        Ok(id)
    }

    /// A skill with this bare id in the pack itself, in one that it requires, or in the first pack.
    /// Other bundled packs don't count, so that content bundled later breaks no mod.
    fn clashing_skill(&self, own_pack: Name, written: Name) -> Option<&Script> {
        let all_packs = &self.content.packs;
        let mut packs = vec![own_pack];
        if let Some(pack) = all_packs.iter().find(|pack| pack.id == own_pack) {
            packs.extend(&pack.requires);
        }
        if let Some(first) = all_packs.first() {
            packs.push(first.id);
        }
        let id = self.skills.find(written, &packs)?;
        self.defined(Factory::Skill, id)
    }

    /// The full id of a definition with `override`. A pack can't override its own script.
    fn overridden_id(&self, call: &FactoryCall, written: Name) -> Result<Name> {
        let packs = self.content.scopes.of(call.pack);
        let id = match call.factory {
            Factory::Card => self.content.cards.resolve(written.as_str(), packs)?,
            Factory::Mode => self.content.modes.resolve(written.as_str(), packs)?,
            Factory::TableOption => self.content.options.resolve(written.as_str(), packs)?,
            _ => {
                let known = self.content.scopes.known_to(call.pack);
                self.overridden_skill(written, known)
                    .or_else(|_| self.overridden_skill(written, packs))?
            }
        };
        if let Some(earlier) = self.defined(call.factory, id)
            && earlier.pack == call.pack
        {
            return Err(already_defined(written, earlier).help(override_help()));
        }
        Ok(id)
    }

    fn overridden_skill(&self, written: Name, visible_packs: &[Name]) -> Result<Name> {
        // The first is the script's own pack, which is searched only if there is no other.
        let packs = match visible_packs {
            [_own, others @ ..] if !others.is_empty() => others,
            _ => visible_packs,
        };
        // Equipment may have had no skill so far, and a draft has had no script.
        let card = self.content.cards.find(written, packs);
        if self.skills.find(written, packs).is_none()
            && let Some(id) = card.or(self.content.skills.find(written, packs))
        {
            return Ok(id);
        }
        Ok(self.skills.resolve(written.as_str(), packs)?)
    }

    fn script_kind(&self, factory: Factory, id: Name) -> ScriptKind {
        let card = self.content.cards.get(id);
        let is_equipment = card.is_some_and(|card| card.card_type.slot().is_some());
        match factory {
            Factory::Card => ScriptKind::Card,
            Factory::Mode | Factory::TableOption => ScriptKind::Mode,
            _ if is_equipment => ScriptKind::Equipment,
            _ => ScriptKind::Skill,
        }
    }

    /// The `params` of a script's TOML tables. Later ones win over earlier ones.
    fn params(&self, kind: ScriptKind, id: Name) -> Params {
        let mut params = Params::default();
        if kind == ScriptKind::Mode
            && let Some(mode) = self.content.modes.get(id)
        {
            params.extend(mode.params.clone());
        }
        if matches!(kind, ScriptKind::Card | ScriptKind::Equipment)
            && let Some(card) = self.content.cards.get(id)
        {
            params.extend(card.params.clone());
        }
        if matches!(kind, ScriptKind::Skill | ScriptKind::Equipment) {
            self.add_skill_params(id, &mut params);
        }
        params
    }

    /// Adds those of the skill's own table, and then those of other packs' overrides of it.
    fn add_skill_params(&self, id: Name, params: &mut Params) {
        if let Some(skill) = self.content.skills.get(id) {
            params.extend(skill.params.clone());
        }
        for patch in &self.content.skill_patches {
            let names_skill = patch.written == id.as_str() || patch.written == id.bare().as_str();
            if names_skill
                && let Some(pack) = id.pack()
                && self.content.scopes.known_to(patch.pack).contains(&pack)
            {
                params.extend(patch.params.clone());
            }
        }
    }
}

fn read_tags(spec: &Fields) -> Result<Tags> {
    Ok(Tags {
        compulsory: spec.get("compulsory").flag()?,
        lord: spec.get("lord").flag()?,
        limited: spec.get("limited").flag()?,
        awakening: spec.get("awakening").flag()?,
        switch: spec.get("switch").flag()?,
        mission: spec.get("mission").flag()?,
        charge: spec.get("charge").optional(read_charge)?,
        concealed: spec.get("concealed").flag()?,
    })
}

fn already_defined(written: Name, earlier: &Script) -> LuaCallError {
    let location = &earlier.location;
    LuaCallError::new(text!(
        "`{written}` is already defined at {location}",
        "`{written}` 已在 {location} 定义"
    ))
}

fn override_help() -> Text {
    text!(
        "choose another id, or add `override = true` to replace it",
        "请换一个 id，或加上 `override = true` 来替换它"
    )
}
