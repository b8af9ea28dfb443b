//! Running every script once, and noting the ids that they define. Their specs are read later, when all ids are known.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::errors::{LuaCallError, Result};
use super::factories::Factory;
use super::input::{Input, Scope};
use super::leftovers::Leftover;
use super::machine::{Chunk, Machine, MachineMode, unrepeatable};
use super::tables;
use crate::base::Name;
use crate::base::source::{Diagnostic, Location, SourceFile};
use crate::engine::content::{Catalog, Content, Params, check_id};
use crate::engine::rules::{Script, ScriptId, ScriptKind, Tags};
use crate::engine::state::Value;

pub const MOST_EFFECTS: usize = 200;

pub(super) struct Registry {
    pub content: Content,
    pub scripts: Vec<Script>,
    pub skills: Catalog<ScriptId>,
    pub armable: Catalog<ScriptId>,
    pub cards: Catalog<ScriptId>,
    pub modes: Catalog<ScriptId>,
    /// The specs of each script.
    pub specs: Vec<Vec<Spec>>,
    /// Scripts that didn't run to their end, so that what they lack isn't reported as well.
    pub failed: Vec<Arc<SourceFile>>,
    declared: Vec<Vec<ScriptId>>,
    /// The last chunks are these.
    leftovers: Vec<Leftover>,
    kept: Vec<ScriptId>,
}

/// A call to a factory.
pub(super) struct Spec {
    pub factory: Factory,
    pub args: Vec<Value>,
    pub pack: Name,
    pub location: Location,
}

pub(super) fn run_scripts(
    content: Content,
    leftovers: Vec<Leftover>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Registry, Vec<Chunk>) {
    let scripts = content
        .packs
        .iter()
        .flat_map(|pack| pack.scripts.iter().map(|script| (pack.id, script)));
    let mut chunks: Vec<Chunk> = scripts
        .map(|(pack, script)| {
            let bytecode = super::metering::compile(&script.file)
                .map_err(|problem| diagnostics.push(problem))
                .ok();
            let (module, file, bytecode) = (
                script.module.clone(),
                script.file.clone(),
                bytecode.map(Into::into),
            );
            Chunk {
                pack,
                module,
                file,
                bytecode,
                declared: Vec::new(),
                stateless: false,
            }
        })
        .collect();
    chunks.extend(leftovers.iter().map(|leftover| leftover.chunk.clone()));
    let registry = Registry {
        content,
        scripts: Vec::new(),
        skills: Catalog::new(text!("skill", "技能")),
        armable: Catalog::new(text!("named effect", "具名效果")),
        cards: Catalog::new(text!("card", "卡牌")),
        modes: Catalog::new(text!("mode", "模式")),
        specs: Vec::new(),
        failed: Vec::new(),
        declared: vec![Vec::new(); chunks.len()],
        leftovers,
        kept: Vec::new(),
    };
    let Machine(host) = Machine::new(
        MachineMode::Loading(Box::new(RefCell::new(registry))),
        chunks.as_slice().into(),
    );
    let mut failed = Vec::new();
    for (index, chunk) in chunks.iter_mut().enumerate() {
        let error = host.run_chunk(index).err();
        failed.extend((error.is_some() || chunk.bytecode.is_none()).then(|| chunk.file.clone()));
        diagnostics.extend(error.map(|error| Diagnostic::from(error.script_error())));
        chunk.stateless = host.is_stateless(index);
    }
    let Some(MachineMode::Loading(registry)) = Rc::into_inner(host).map(|host| host.purpose) else {
        unreachable!("bindings hold the host weakly")
    };
    let mut registry = Registry {
        failed,
        ..registry.into_inner()
    };
    chunks
        .iter_mut()
        .zip(registry.declared.drain(..))
        .for_each(|(chunk, declared)| chunk.declared = declared);
    (registry, chunks)
}

impl Registry {
    /// Returns the script that the call makes or adds to.
    pub fn declare(
        &mut self,
        factory: Factory,
        script: Option<ScriptId>,
        args: Vec<Value>,
        chunk: usize,
        pack: Name,
        location: Location,
    ) -> Result<ScriptId> {
        let spec = Spec {
            factory,
            args,
            pack,
            location,
        };
        if let Some(leftover) = (chunk + self.leftovers.len()).checked_sub(self.declared.len()) {
            return self.declare_again(spec, script, chunk, leftover);
        }
        let id = match script {
            Some(script) if factory != Factory::Effect => script,
            _ => {
                let script = script.map_or_else(
                    || self.define(&spec),
                    |parent| self.define_effect(parent, &spec),
                )?;
                let id = self.add(factory, script);
                self.declared[chunk].push(id);
                id
            }
        };
        let specs = &mut self.specs[id.0 as usize];
        if specs.len() > MOST_EFFECTS {
            return Err(LuaCallError::new(text!(
                "a skill may have {MOST_EFFECTS} effects",
                "一个技能最多只能有 {MOST_EFFECTS} 个效果"
            )));
        }
        specs.push(spec);
        Ok(id)
    }

    /// A call in an old file counts only if it is about something that is kept.
    fn declare_again(
        &mut self,
        spec: Spec,
        on: Option<ScriptId>,
        chunk: usize,
        leftover: usize,
    ) -> Result<ScriptId> {
        let id = match on {
            Some(script) if spec.factory != Factory::Effect => script,
            _ => {
                let earlier = self.leftovers[leftover]
                    .declared
                    .get(self.declared[chunk].len());
                let (script, is_kept) = earlier.cloned().ok_or_else(unrepeatable)?;
                let mut id = ScriptId(self.scripts.len() as u32);
                let script = Script {
                    parent: on.unwrap_or(id),
                    ..script
                };
                if is_kept {
                    id = self.add(spec.factory, script);
                    self.kept.push(id);
                } else {
                    self.scripts.push(script);
                    self.specs.push(Vec::new());
                }
                self.declared[chunk].push(id);
                id
            }
        };
        if self.kept.contains(&id) {
            self.specs[id.0 as usize].push(spec);
        }
        Ok(id)
    }

    fn catalog(&self, factory: Factory) -> &Catalog<ScriptId> {
        match factory {
            Factory::Card => &self.cards,
            Factory::Mode => &self.modes,
            Factory::Effect => &self.armable,
            _ => &self.skills,
        }
    }

    /// An override takes the place of what it overrides.
    fn add(&mut self, factory: Factory, mut script: Script) -> ScriptId {
        let id = self
            .catalog(factory)
            .get(script.id)
            .copied()
            .unwrap_or(ScriptId(self.scripts.len() as u32));
        match factory {
            Factory::Card => self.cards.insert(script.id, id),
            Factory::Mode => self.modes.insert(script.id, id),
            Factory::Effect => self.armable.insert(script.id, id),
            _ => self.skills.insert(script.id, id),
        }
        if factory != Factory::Effect {
            script.parent = id;
        }
        match self.scripts.get_mut(id.0 as usize) {
            Some(overridden) => *overridden = script,
            None => self.scripts.push(script),
        }
        self.specs.resize_with(self.scripts.len(), Vec::new);
        self.specs[id.0 as usize].clear();
        id
    }

    pub fn scope(&self, pack: Name) -> Scope<'_> {
        Scope {
            content: &self.content,
            skills: &self.skills,
            pack,
        }
    }

    fn define(&self, spec: &Spec) -> Result<Script> {
        let (scope, content) = (self.scope(spec.pack), &self.content);
        let written = Input::argument(scope, &spec.args, 0, "id").word()?;
        let table = match spec.factory {
            Factory::Card => &tables::CARD_SPEC,
            Factory::Mode => &tables::MODE_SPEC,
            _ => &tables::TAGS,
        };
        let fields = Input::argument(scope, &spec.args, 1, "spec").table(table)?;
        let id = self.full_id(spec, written, fields.get("override").flag()?)?;
        let (kind, params) = match (spec.factory, content.cards.get(id)) {
            (Factory::Mode, _) => (
                ScriptKind::Mode,
                content.modes.get(id).map(|mode| mode.params.clone()),
            ),
            (Factory::Card, card) => (ScriptKind::Card, card.map(|card| card.params.clone())),
            (_, Some(card)) if card.card_type.slot().is_some() => (
                ScriptKind::Equipment,
                Some(
                    card.params
                        .clone()
                        .into_iter()
                        .chain(self.skill_params(id))
                        .collect(),
                ),
            ),
            _ => (ScriptKind::Skill, Some(self.skill_params(id))),
        };
        let tag = |name| {
            if spec.factory == Factory::Skill {
                fields.get(name).flag()
            } else {
                Ok(false)
            }
        };
        let tags = Tags {
            compulsory: tag("compulsory")?,
            lord: tag("lord")?,
            limited: tag("limited")?,
            awakening: tag("awakening")?,
        };
        let (pack, location, params) =
            (spec.pack, spec.location.clone(), params.unwrap_or_default());
        Ok(Script {
            id,
            parent: ScriptId(0),
            title: id,
            kind,
            pack,
            tags,
            params,
            effects: Vec::new(),
            location,
        })
    }

    fn skill_params(&self, id: Name) -> Params {
        let names_it = |written: &str| written == id.as_str() || written == id.bare().as_str();
        let patches = self
            .content
            .skill_patches
            .iter()
            .filter(|patch| names_it(&patch.written));
        let patches = patches.filter(|patch| {
            id.pack()
                .is_some_and(|pack| self.content.scopes.of(patch.pack).contains(&pack))
        });
        let own = self.content.skills.get(id).map(|skill| &skill.params);
        own.into_iter()
            .chain(patches.map(|patch| &patch.params))
            .flat_map(Params::clone)
            .collect()
    }

    fn full_id(&self, spec: &Spec, written: Name, overrides: bool) -> Result<Name> {
        let (content, scope) = (&self.content, self.content.scopes.of(spec.pack));
        let others = scope
            .get(1..)
            .filter(|others| !others.is_empty())
            .unwrap_or(scope);
        let defined = self.catalog(spec.factory);
        let id = match spec.factory {
            Factory::Card => content.cards.resolve(written.as_str(), scope)?,
            Factory::Mode => content.modes.resolve(written.as_str(), scope)?,
            // Equipment may have had no skill so far.
            _ if overrides => {
                match content
                    .cards
                    .find(written, others)
                    .filter(|_| defined.find(written, others).is_none())
                {
                    Some(card) => card,
                    None => defined.resolve(written.as_str(), others)?,
                }
            }
            _ => {
                check_id(written.as_str())?;
                Name::qualified(spec.pack, written.as_str())
            }
        };
        // Other bundled packs don't count, so that content bundled later breaks no mod.
        let pack = content.packs.iter().find(|pack| pack.id == spec.pack);
        let mut guarded = vec![spec.pack];
        guarded.extend(
            pack.into_iter()
                .flat_map(|pack| &pack.requires)
                .chain(content.packs.first().map(|pack| &pack.id)),
        );
        let earlier = if spec.factory == Factory::Skill && !overrides {
            defined.find(written, &guarded)
        } else {
            Some(id)
        };
        let earlier = earlier
            .and_then(|id| defined.get(id))
            .map(|script| &self.scripts[script.0 as usize]);
        let help = text!(
            "choose another id, or add `override = true` to replace it",
            "请换一个 id，或加上 `override = true` 来替换它"
        );
        match earlier
            .filter(|earlier| !overrides || earlier.pack == spec.pack)
            .map(|earlier| &earlier.location)
        {
            Some(place) => Err(LuaCallError::new(text!(
                "`{written}` is already defined at {place}",
                "`{written}` 已在 {place} 定义"
            ))
            .help(help)),
            None if !overrides && id.pack() != Some(spec.pack) => Err(LuaCallError::new(text!(
                "`{written}` belongs to another pack",
                "`{written}` 属于另一个扩展包"
            ))
            .help(help)),
            None => Ok(id),
        }
    }

    fn define_effect(&self, parent: ScriptId, spec: &Spec) -> Result<Script> {
        let name = Input::argument(self.scope(spec.pack), &spec.args, 0, "name").word()?;
        check_id(name.as_str())?;
        let owner = &self.scripts[parent.0 as usize];
        let id = Name::new(&format!("{}.{name}", owner.id));
        if let Some(earlier) = self
            .armable
            .get(id)
            .map(|id| &self.scripts[id.0 as usize])
            .filter(|earlier| earlier.pack == spec.pack)
        {
            let place = &earlier.location;
            return Err(LuaCallError::new(text!(
                "`{name}` is already defined at {place}",
                "`{name}` 已在 {place} 定义"
            )));
        }
        Ok(Script {
            id,
            pack: spec.pack,
            tags: Tags::default(),
            location: spec.location.clone(),
            ..owner.clone()
        })
    }
}
