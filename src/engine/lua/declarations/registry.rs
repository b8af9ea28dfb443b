//! Collects the calls to factories while the scripts run, and gives each definition its place.

use std::sync::Arc;

use super::factory_call::FactoryCall;
use crate::base::Name;
use crate::base::source::SourceFile;
use crate::engine::content::{Catalog, Content};
use crate::engine::lua::chunk::Chunk;
use crate::engine::lua::errors::{LuaCallError, Result, declarations_differ};
use crate::engine::lua::factories::Factory;
use crate::engine::lua::input::Scope;
use crate::engine::lua::limits::MOST_EFFECTS;
use crate::engine::rules::{Script, ScriptId};

pub struct Registry {
    pub content: Content,
    /// Every skill, card, mode and named effect, by [`ScriptId`].
    pub(super) scripts: Vec<Script>,
    /// For each script, the call that defined it and then the calls to its methods.
    pub(super) calls: Vec<Vec<FactoryCall>>,
    pub(super) skills: Catalog<ScriptId>,
    pub(super) named_effects: Catalog<ScriptId>,
    pub(super) cards: Catalog<ScriptId>,
    pub(super) modes: Catalog<ScriptId>,
    options: Catalog<ScriptId>,
    /// Files that didn't run to their end, so that what they lack isn't reported as well.
    pub failed_files: Vec<Arc<SourceFile>>,
    /// For each chunk, the scripts that it has defined, in order.
    pub declared_by_chunk: Vec<Vec<ScriptId>>,
    /// These are the last of the chunks.
    leftovers: Vec<Leftover>,
    /// The scripts of the leftovers that stay in use.
    kept_scripts: Vec<ScriptId>,
}

/// A file from before a reload, which is run again because a game may still need it.
pub struct Leftover {
    pub chunk: Chunk,
    /// What it defined last time, in order.
    pub declarations: Vec<OldDeclaration>,
}

#[derive(Clone)]
pub struct OldDeclaration {
    pub script: Script,
    /// Whether the reload deleted it, so that this old version stays in use.
    pub is_kept: bool,
}

impl Leftover {
    pub fn keeps_something(&self) -> bool {
        self.declarations.iter().any(|old| old.is_kept)
    }
}

impl Registry {
    /// `chunk_count` includes the leftovers.
    pub fn new(content: Content, chunk_count: usize, leftovers: Vec<Leftover>) -> Registry {
        let later_packs = content.scopes.later_packs().to_vec();
        Registry {
            content,
            scripts: Vec::new(),
            calls: Vec::new(),
            skills: Catalog::new(text!("skill", "技能")).with_later_packs(&later_packs),
            named_effects: Catalog::new(text!("named effect", "具名效果"))
                .with_later_packs(&later_packs),
            cards: Catalog::new(text!("card", "卡牌")),
            modes: Catalog::new(text!("mode", "模式")),
            options: Catalog::new(text!("option", "选项")),
            failed_files: Vec::new(),
            declared_by_chunk: vec![Vec::new(); chunk_count],
            leftovers,
            kept_scripts: Vec::new(),
        }
    }

    pub fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[id.0 as usize]
    }

    pub(super) fn scope(&self, pack: Name) -> Scope<'_> {
        Scope {
            content: &self.content,
            skills: &self.skills,
            pack,
        }
    }

    /// Notes a call that a chunk makes, and returns the script that it defines or adds to.
    /// `receiver` is the script whose method is called, or `None` for a function of `sgs`.
    pub fn declare(
        &mut self,
        call: FactoryCall,
        receiver: Option<ScriptId>,
        chunk: usize,
    ) -> Result<ScriptId> {
        if chunk >= self.first_leftover_chunk() {
            return self.declare_leftover(call, receiver, chunk);
        }
        let id = match receiver {
            Some(script) if call.factory != Factory::Effect => script,
            _ => self.define(&call, receiver, chunk)?,
        };
        let calls = &mut self.calls[id.0 as usize];
        if calls.len() > MOST_EFFECTS {
            return Err(LuaCallError::new(text!(
                "a skill may have {MOST_EFFECTS} effects",
                "一个技能最多只能有 {MOST_EFFECTS} 个效果"
            )));
        }
        calls.push(call);
        Ok(id)
    }

    /// Adds the script that a call defines. Only a named effect has a parent.
    fn define(
        &mut self,
        call: &FactoryCall,
        parent: Option<ScriptId>,
        chunk: usize,
    ) -> Result<ScriptId> {
        let script = match parent {
            Some(parent) => self.new_named_effect(parent, call)?,
            None => self.new_script(call)?,
        };
        let id = self.add(call.factory, script);
        self.declared_by_chunk[chunk].push(id);
        Ok(id)
    }

    fn first_leftover_chunk(&self) -> usize {
        self.declared_by_chunk.len() - self.leftovers.len()
    }

    /// A call in an old file counts only if it is about something that is kept.
    fn declare_leftover(
        &mut self,
        call: FactoryCall,
        receiver: Option<ScriptId>,
        chunk: usize,
    ) -> Result<ScriptId> {
        let id = match receiver {
            Some(script) if call.factory != Factory::Effect => script,
            _ => self.define_leftover(call.factory, receiver, chunk)?,
        };
        if self.kept_scripts.contains(&id) {
            self.calls[id.0 as usize].push(call);
        }
        Ok(id)
    }

    /// Adds the script that an old file defined at this point of its last run.
    fn define_leftover(
        &mut self,
        factory: Factory,
        parent: Option<ScriptId>,
        chunk: usize,
    ) -> Result<ScriptId> {
        let leftover = &self.leftovers[chunk - self.first_leftover_chunk()];
        let position = self.declared_by_chunk[chunk].len();
        let old = leftover.declarations.get(position).cloned();
        let mut old = old.ok_or_else(declarations_differ)?;
        old.script.parent = parent.unwrap_or(self.next_id());

        let id = if old.is_kept {
            let id = self.add(factory, old.script);
            self.kept_scripts.push(id);
            id
        } else {
            // The file needs a script to call methods on, but no catalog leads to this one.
            self.push(old.script)
        };
        self.declared_by_chunk[chunk].push(id);
        Ok(id)
    }

    /// Adds a script to its catalog. An override takes the place of what it overrides.
    pub(super) fn add(&mut self, factory: Factory, mut script: Script) -> ScriptId {
        let overridden = self.catalog(factory).get(script.id).copied();
        let id = overridden.unwrap_or(self.next_id());
        self.catalog_mut(factory).insert(script.id, id);
        if factory != Factory::Effect {
            script.parent = id;
        }
        if overridden.is_none() {
            return self.push(script);
        }
        self.scripts[id.0 as usize] = script;
        self.calls[id.0 as usize].clear();
        id
    }

    fn push(&mut self, script: Script) -> ScriptId {
        let id = self.next_id();
        self.scripts.push(script);
        self.calls.push(Vec::new());
        id
    }

    fn next_id(&self) -> ScriptId {
        ScriptId(self.scripts.len() as u32)
    }

    /// The catalog of what a factory defines.
    pub(super) fn catalog(&self, factory: Factory) -> &Catalog<ScriptId> {
        match factory {
            Factory::Card => &self.cards,
            Factory::Mode => &self.modes,
            Factory::TableOption => &self.options,
            Factory::Effect => &self.named_effects,
            _ => &self.skills,
        }
    }

    fn catalog_mut(&mut self, factory: Factory) -> &mut Catalog<ScriptId> {
        match factory {
            Factory::Card => &mut self.cards,
            Factory::Mode => &mut self.modes,
            Factory::TableOption => &mut self.options,
            Factory::Effect => &mut self.named_effects,
            _ => &mut self.skills,
        }
    }
}
