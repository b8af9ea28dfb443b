//! Games that don't repeat, found by playing each again on another Lua machine.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::trials::{CheckGame, RunOptions};
use super::{ModCheck, keep_state_in_the_game};
use crate::base::source::Diagnostic;
use crate::engine::rules::{Game, Script, ScriptId, Usage};

/// Where a game stands at a rest point.
pub(super) struct StateHash {
    hash: u64,
    /// What has run since the rest point before.
    usage: Option<Usage>,
}

impl StateHash {
    pub fn of(game: &Game, notes_usage: bool) -> StateHash {
        let mut hasher = FxHasher::default();
        game.read(|state| {
            (
                state.digest.0,
                state.history.end().0,
                format!("{:?}", state.notes),
            )
                .hash(&mut hasher);
            state.players.iter().for_each(|player| {
                (player.hp, player.max_hp, player.skills.len()).hash(&mut hasher)
            });
        });
        StateHash {
            hash: hasher.finish(),
            usage: notes_usage.then(|| game.take_usage()),
        }
    }
}

fn first_difference(one: &[StateHash], other: &[StateHash]) -> Option<usize> {
    one.iter()
        .zip(other)
        .position(|(one, other)| one.hash != other.hash)
}

impl ModCheck {
    /// The twin forgets its scripts' variables at every rest point, and its tables lie at other addresses.
    pub(super) fn compare_with_twin(
        &self,
        twin: &Game,
        trial: &CheckGame,
        course: &[StateHash],
    ) -> Option<Diagnostic> {
        let parting = first_difference(
            course,
            &self.play(
                twin,
                trial,
                RunOptions {
                    forgets: true,
                    ..RunOptions::default()
                },
            ),
        )?;
        let machines = [false, false, false, true].map(|forgets| (self.program.game(), forgets));
        let replay = |(game, forgets): &(std::rc::Rc<Game>, bool)| {
            self.play(
                game,
                trial,
                RunOptions {
                    forgets: *forgets,
                    notes_usage: true,
                    tell: None,
                },
            )
        };
        let [first, second, third, forgetful] = machines.each_ref().map(replay);
        let wavers = [&second[..], &third, course]
            .into_iter()
            .find(|other| first_difference(&first, other).is_some());
        let other = wavers.unwrap_or(&forgetful);
        let suspects = self.suspects(
            &first,
            other,
            first_difference(&first, other).unwrap_or(parting),
        );

        let (message, help) = match wavers {
            None => (
                text!(
                    "the game doesn't repeat: a script keeps state in its own variables",
                    "对局无法重现：脚本在自己的变量中保存了状态"
                ),
                keep_state_in_the_game(),
            ),
            Some(_) => (
                text!(
                    "the game doesn't repeat: a script depends on table order",
                    "对局无法重现：脚本依赖于表的遍历顺序"
                ),
                text!(
                    "`pairs` over keys that are tables or functions, and `tostring` of those, differ between runs; use a list and `ipairs`",
                    "以表或函数为键时 `pairs` 的顺序，以及对它们 `tostring` 的结果，每次运行都不同；请使用列表和 `ipairs`"
                ),
            ),
        };
        let ids = suspects
            .iter()
            .map(|script| format!("`{}`", script.id.bare()))
            .collect::<Vec<_>>()
            .join(", ");
        let blame = (!suspects.is_empty()).then(|| {
            text!(
                "two runs first differ where {ids} ran",
                "两次运行最先在 {ids} 运行处出现差异"
            )
        });
        let location = suspects.first().map(|script| script.location.clone());
        Some(Diagnostic {
            location,
            ..Diagnostic::error(message).help(blame).help(help)
        })
    }

    /// The examined scripts that ran just before two games parted: if they can be told, those that ran in only one.
    fn suspects(&self, one: &[StateHash], other: &[StateHash], parting: usize) -> Vec<&Script> {
        let runs = |course: &[StateHash], script: usize| {
            let usage = course.get(parting)?.usage.as_ref()?;
            Some(usage.offered[script] + usage.used[script] + usage.card_scripts[script])
        };
        let scripts = &self.program.book.scripts;
        let ran = |index: &usize| runs(one, *index).max(runs(other, *index)) > Some(0);
        let mut suspects: Vec<usize> = (0..scripts.len())
            .filter(|index| self.owns(ScriptId(*index as u32)))
            .filter(ran)
            .collect();
        suspects.sort_by_key(|index| {
            (
                self.program.is_stateless(&scripts[*index].location.file),
                runs(one, *index) == runs(other, *index),
            )
        });
        suspects
            .into_iter()
            .take(3)
            .map(|index| &scripts[index])
            .collect()
    }
}
