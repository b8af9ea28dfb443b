//! Which scripted effects the scenarios ran.

use super::ScenarioSource;
use super::names::own_packs;
use crate::base::source::Location;
use crate::base::{Keyword, Lang, Name, printable};
use crate::engine::rules::{Effect, EffectKind, Rulebook, Script, ScriptId, ScriptKind, Usage};

/// One effect of a script, or the use of a card.
struct CoverageItem<'a> {
    script: &'a Script,
    what: String,
    location: &'a Location,
    ran: bool,
}

/// A summary, and a line for each effect that never ran. It covers the mods, or with none the bundled packs tested.
pub fn coverage_report(
    book: &Rulebook,
    usage: &Usage,
    cases: &[ScenarioSource],
    lang: Lang,
) -> String {
    let packs = packs_in_scope(book, cases);
    let scripts = book
        .scripts
        .iter()
        .enumerate()
        .filter(|(_, script)| packs.contains(&script.pack));
    let items: Vec<CoverageItem> = scripts
        .flat_map(|(index, _)| items_of(book, usage, ScriptId(index as u32)))
        .collect();
    let (ran, all) = (items.iter().filter(|item| item.ran).count(), items.len());
    let packs = packs
        .iter()
        .map(|pack| pack.as_str())
        .collect::<Vec<_>>()
        .join(", ");
    let summary = text!(
        "Coverage of {packs}: {ran} of {all} effects ran",
        "{packs} 的覆盖率：{all} 个效果中运行了 {ran} 个"
    );
    let mut report = format!("{}\n", summary.get(lang));
    for CoverageItem {
        script,
        what,
        location,
        ..
    } in items.iter().filter(|item| !item.ran)
    {
        let id = script.id.bare();
        report += text!(
            "  {location}: {id} ({what}) never ran\n",
            "  {location}：{id}（{what}）从未运行\n"
        )
        .get(lang);
    }
    printable(&report)
}

fn packs_in_scope(book: &Rulebook, cases: &[ScenarioSource]) -> Vec<Name> {
    let all = || book.content.packs.iter();
    let tested: Vec<Name> = cases
        .iter()
        .flat_map(|case| own_packs(book, case))
        .collect();
    let mods = all()
        .filter(|pack| !pack.is_bundled())
        .map(|pack| pack.id)
        .collect();
    let tested = all()
        .map(|pack| pack.id)
        .filter(|pack| tested.is_empty() || tested.contains(pack));
    Some(mods)
        .filter(|mods: &Vec<Name>| !mods.is_empty())
        .unwrap_or_else(|| tested.collect())
}

fn items_of<'a>(book: &'a Rulebook, usage: &Usage, id: ScriptId) -> Vec<CoverageItem<'a>> {
    let (script, index) = (book.script(id), id.0 as usize);
    let mut items = Vec::new();
    if script.kind == ScriptKind::Card && !script.is_armable() {
        let mut uses = book
            .cards
            .iter()
            .zip(&usage.cards)
            .filter(|(rules, _)| rules.script == Some(id));
        let ran = uses.any(|(_, count)| *count > 0) || usage.card_scripts[index] > 0;
        items.push(CoverageItem {
            script,
            what: "card".into(),
            location: &script.location,
            ran,
        });
    }
    for (number, effect) in script.effects.iter().enumerate() {
        let ran = usage.effects[index]
            .get(number)
            .is_some_and(|runs| *runs > 0);
        items.push(CoverageItem {
            script,
            what: declaration(effect),
            location: &effect.location,
            ran,
        });
    }
    items
}

/// An effect in the words of the script that declares it.
fn declaration(effect: &Effect) -> String {
    match &effect.kind {
        EffectKind::Trigger(trigger) => {
            format!(
                "on {}",
                trigger
                    .timings
                    .iter()
                    .map(|timing| timing.word())
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        EffectKind::Active => "active".into(),
        EffectKind::Convert(_) => "convert".into(),
        EffectKind::Modify(modifier, _) => format!("modify {}", modifier.word()),
    }
}
