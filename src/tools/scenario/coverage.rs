//! Which scripted effects the scenarios ran, for `sgs test --coverage`.

use itertools::Itertools;

use super::names::own_packs;
use super::suite::ScenarioSource;
use crate::base::source::Location;
use crate::base::{Keyword, Lang, Name, printable};
use crate::engine::rules::{Effect, EffectKind, Rulebook, Script, ScriptId, ScriptKind, Usage};

/// One effect of a script, or the use of a card.
struct CoverageItem<'a> {
    script: &'a Script,
    description: String,
    location: &'a Location,
    has_run: bool,
}

/// A summary, and a line for each effect that never ran.
pub fn coverage_report(
    book: &Rulebook,
    usage: &Usage,
    cases: &[ScenarioSource],
    lang: Lang,
) -> String {
    let packs = covered_packs(book, cases);
    let mut items = Vec::new();
    for (index, script) in book.scripts.iter().enumerate() {
        if packs.contains(&script.pack) {
            items.extend(coverage_items(book, usage, ScriptId(index as u32)));
        }
    }
    let total = items.len();
    let ran = items.iter().filter(|item| item.has_run).count();
    let packs = packs.iter().join(", ");
    let summary = text!(
        "Coverage of {packs}: {ran} of {total} effects ran",
        "{packs} 的覆盖率：{total} 个效果中运行了 {ran} 个"
    );
    let mut report = format!("{}\n", summary.get(lang));
    for item in items.iter().filter(|item| !item.has_run) {
        let location = item.location;
        let id = item.script.id.bare();
        let description = &item.description;
        let line = text!(
            "  {location}: {id} ({description}) never ran\n",
            "  {location}：{id}（{description}）从未运行\n"
        );
        report += line.get(lang);
    }
    printable(&report)
}

/// The packs of the mods. With no mod, the bundled packs that the scenarios belong to, or else all.
fn covered_packs(book: &Rulebook, cases: &[ScenarioSource]) -> Vec<Name> {
    let packs = &book.content.packs;
    let of_mods = packs.iter().filter(|pack| !pack.is_bundled());
    let of_mods: Vec<Name> = of_mods.map(|pack| pack.id).collect();
    if !of_mods.is_empty() {
        return of_mods;
    }
    let tested: Vec<Name> = cases
        .iter()
        .flat_map(|case| own_packs(book, case))
        .collect();
    let mut ids: Vec<Name> = packs.iter().map(|pack| pack.id).collect();
    if !tested.is_empty() {
        ids.retain(|id| tested.contains(id));
    }
    ids
}

fn coverage_items<'a>(book: &'a Rulebook, usage: &Usage, id: ScriptId) -> Vec<CoverageItem<'a>> {
    let script = book.script(id);
    let mut items = Vec::new();
    if script.kind == ScriptKind::Card && !script.is_armable() {
        items.push(CoverageItem {
            script,
            description: "card".into(),
            location: &script.location,
            has_run: was_card_used(book, usage, id),
        });
    }
    let run_counts = &usage.effects[id.0 as usize];
    for (index, effect) in script.effects.iter().enumerate() {
        items.push(CoverageItem {
            script,
            description: describe_effect(effect),
            location: &effect.location,
            has_run: run_counts.get(index).is_some_and(|count| *count > 0),
        });
    }
    items
}

/// Whether the script of a card has run, or any card that has this script was used.
fn was_card_used(book: &Rulebook, usage: &Usage, id: ScriptId) -> bool {
    let mut use_counts = book.cards.iter().zip(&usage.cards);
    usage.card_scripts[id.0 as usize] > 0
        || use_counts.any(|(rules, count)| rules.script == Some(id) && *count > 0)
}

/// An effect in the words of the script that declares it.
fn describe_effect(effect: &Effect) -> String {
    match &effect.kind {
        EffectKind::Trigger(trigger) => {
            let mut timings = trigger.timings.iter().map(|timing| timing.word());
            format!("on {}", timings.join(", "))
        }
        EffectKind::Active => "active".into(),
        EffectKind::Convert(_) => "convert".into(),
        EffectKind::Modify(modifier, _) => format!("modify {}", modifier.word()),
    }
}
