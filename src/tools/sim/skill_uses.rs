//! How often a skill, and each of its effects, was offered and used.

use serde::{Deserialize, Serialize};

use crate::base::{Keyword, Name};
use crate::engine::rules::{Effect, EffectKind, Modifier, Rulebook, Script, ScriptId, Usage};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SkillUses {
    pub offered: u64,
    pub used: u64,
    /// The skill's own, and then those of its named effects. The results of release 0.1.0 have
    /// none.
    #[serde(default)]
    pub effects: Vec<EffectUses>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EffectUses {
    /// The method that declares it.
    pub kind: String,
    pub line: usize,
    pub offered: u64,
    pub used: u64,
    /// A trigger's timings, or the value that a modifier changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<String>,
    /// The named effect that it is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part_of: Option<Name>,
}

impl SkillUses {
    /// A skill's named effects are part of the use that armed them, so they add nothing to its
    /// totals.
    pub fn new(skill: ScriptId, usage: &Usage, book: &Rulebook) -> SkillUses {
        let mut uses = SkillUses {
            offered: usage.offered[skill.index()],
            used: 0,
            effects: effects_of(skill, usage, book),
        };
        for (effect, counted) in book.script(skill).effects.iter().zip(&uses.effects) {
            uses.used += counted.used;
            // No question offers a modifier.
            if matches!(effect.kind, EffectKind::Modify(..)) {
                uses.offered += counted.offered;
            }
        }
        for (_, &named) in book.armable.iter() {
            if book.script(named).parent == skill {
                uses.effects.extend(effects_of(named, usage, book));
            }
        }
        uses
    }

    /// Whether it was neither offered nor used.
    pub fn is_zero(&self) -> bool {
        self.offered == 0 && self.used == 0
    }

    pub fn never_ran(&self) -> bool {
        self.used == 0
    }

    /// Sums saturate, because a saved file may hold any number.
    pub fn merge(&mut self, other: SkillUses) {
        if self.effects.len() == other.effects.len() {
            for (total, more) in self.effects.iter_mut().zip(&other.effects) {
                total.offered = total.offered.saturating_add(more.offered);
                total.used = total.used.saturating_add(more.used);
            }
        } else if self.is_zero() && self.effects.is_empty() {
            self.effects = other.effects;
        } else if !other.is_zero() {
            // One run didn't count its effects apart, so nobody knows which of them never ran.
            self.effects.clear();
        }
        self.offered = self.offered.saturating_add(other.offered);
        self.used = self.used.saturating_add(other.used);
    }
}

impl EffectUses {
    /// A modifier for views isn't at fault if no bot looks.
    pub fn never_ran(&self) -> bool {
        let mut modifiers = self.about.iter().filter_map(|word| Modifier::parse(word));
        let is_unobserved = self.offered == 0 && modifiers.any(Modifier::is_for_views);
        self.used == 0 && !is_unobserved
    }
}

fn effects_of(id: ScriptId, usage: &Usage, book: &Rulebook) -> Vec<EffectUses> {
    let script = book.script(id);
    let mut effects = Vec::new();
    for (index, effect) in script.effects.iter().enumerate() {
        effects.push(EffectUses {
            offered: usage.effect_offers[id.index()][index],
            used: usage.effect_uses[id.index()][index],
            ..unused_effect(script, effect)
        });
    }
    effects
}

fn unused_effect(script: &Script, effect: &Effect) -> EffectUses {
    let (kind, about) = match &effect.kind {
        EffectKind::Trigger(trigger) => {
            let timings = trigger.timings.iter().map(|timing| timing.word().into());
            ("on", timings.collect())
        }
        EffectKind::Active => ("active", Vec::new()),
        EffectKind::Convert(_) => ("convert", Vec::new()),
        EffectKind::Modify(modifier, _) => ("modify", vec![modifier.word().into()]),
    };
    EffectUses {
        kind: kind.into(),
        line: effect.location.line(),
        offered: 0,
        used: 0,
        about,
        part_of: script.is_armable().then(|| script.id.bare()),
    }
}
