//! The effects that neither the bot games nor the mod's own scenarios ran.

use std::path::PathBuf;

use super::ModCheck;
use crate::base::source::{Diagnostic, Location};
use crate::base::{Lang, Name};
use crate::engine::rules::{EffectKind, Modifier, ScriptId, ScriptKind, Usage};
use crate::tools::scenario::{ScenarioRunner, Suite};

const MOST_WARNINGS: usize = 100;

impl ModCheck {
    /// `usage` is that of the games, and `had_chance` tells by title which scripts they could have run.
    pub(super) fn never_fired(
        &self,
        mut usage: Usage,
        had_chance: impl Fn(Name) -> bool,
    ) -> Vec<Diagnostic> {
        let packs = self
            .program
            .book
            .content
            .packs
            .iter()
            .filter(|pack| self.packs.contains(&pack.id));
        let mut folders: Vec<PathBuf> = packs.filter_map(|pack| pack.root.clone()).collect();
        folders.dedup();
        let warnings = |usage: &Usage| -> Vec<Diagnostic> {
            self.idle_effects(usage)
                .filter(|(title, ..)| had_chance(*title))
                .take(MOST_WARNINGS)
                .map(warning)
                .collect()
        };
        // The embedded packs come without their scenarios, and nobody could act on a warning about them.
        if folders.is_empty() || warnings(&usage).is_empty() {
            return Vec::new();
        }
        let runner = ScenarioRunner::new(&self.program, Lang::En, false);
        for case in &Suite::find(&folders).cases {
            let (has_passed, ran) = (runner.run(case).passed(), runner.game.take_usage());
            if has_passed {
                usage.add(&ran, |_| false);
            }
        }
        warnings(&usage)
    }

    /// For each script that never ran, or else each of its effects that didn't: its title, which it is, and its place.
    pub(super) fn idle_effects<'a>(
        &'a self,
        usage: &'a Usage,
    ) -> impl Iterator<Item = (Name, bool, &'a Location)> {
        let book = &self.program.book;
        let own = book
            .scripts
            .iter()
            .enumerate()
            .filter(|(index, _)| self.owns(ScriptId(*index as u32)));
        own.flat_map(move |(index, script)| {
            let has_run = |index: usize| {
                let mut uses = book.cards.iter().zip(&usage.cards);
                usage.used[index] + usage.card_scripts[index] > 0
                    || book.scripts[index].kind == ScriptKind::Mode
                    || book.scripts[index].kind == ScriptKind::Card
                        && uses.any(|(rules, uses)| {
                            *uses > 0 && rules.script == Some(ScriptId(index as u32))
                        })
            };
            if !has_run(script.parent.0 as usize) {
                let can_run = !script.is_armable()
                    && (script.kind == ScriptKind::Card || !script.effects.is_empty());
                return can_run
                    .then_some((script.title, true, &script.location))
                    .into_iter()
                    .collect();
            }
            let is_idle = |number: &usize| {
                usage.effects[index]
                    .get(*number)
                    .is_none_or(|runs| *runs == 0)
            };
            // Bots read no rule texts.
            let is_text = |number: usize| {
                matches!(
                    script.effects[number].kind,
                    EffectKind::Modify(Modifier::SkillText, _)
                )
            };
            let idle = (0..script.effects.len())
                .filter(is_idle)
                .filter(|number| !is_text(*number));
            idle.map(|number| (script.title, false, &script.effects[number].location))
                .collect::<Vec<_>>()
        })
    }
}

fn warning((title, is_whole, place): (Name, bool, &Location)) -> Diagnostic {
    let id = title.bare();
    let message = match is_whole {
        true => text!(
            "`{id}` never fired in the bot games",
            "`{id}` 在电脑对局中从未发动"
        ),
        false => text!(
            "this effect of `{id}` never fired in the bot games",
            "`{id}` 的此效果在电脑对局中从未发动"
        ),
    };
    Diagnostic::warning(message).at(place.clone()).help(text!(
        "set it up in a scenario: one that passes ends this warning, and `sgs test --trace` says why one doesn't",
        "请为它写一个场景：场景通过后此警告即消失；若未通过，`sgs test --trace` 会说明原因"
    ))
}
