//! What the reports of `sim` and `balance` say about the effects of skills.

use itertools::Itertools;

use super::skill_uses::EffectUses;
use crate::base::Lang;
use crate::tools::report::{Cell, ReportColumn, ReportTable, Row};

/// A skill as a report knows it.
pub(super) struct SkillEffects<'a> {
    pub id: &'a str,
    pub label: String,
    pub effects: &'a [EffectUses],
}

/// Names the effects that never ran, if there are any.
pub(super) fn idle_effects_headline<'a>(
    skills: impl IntoIterator<Item = SkillEffects<'a>>,
    lang: Lang,
) -> Option<String> {
    let mut idle = Vec::new();
    for skill in skills {
        for effect in skill.effects.iter().filter(|effect| effect.never_ran()) {
            let label = &skill.label;
            let what = describe(effect);
            let line = effect.line;
            let entry = text!(
                "{label} ({what}, line {line})",
                "{label}（{what}，第 {line} 行）"
            );
            idle.push(entry.get(lang).to_string());
        }
    }
    if idle.is_empty() {
        return None;
    }
    let idle = idle.join(lang.pick(", ", "、"));
    let headline = text!(
        "Effects that never ran: {idle}.",
        "从未生效的效果：{idle}。"
    );
    Some(headline.get(lang).into())
}

/// For a skill's own row, where its totals would hide it: how many of its effects never ran.
pub(super) fn idle_effects_remark(effects: &[EffectUses], lang: Lang) -> Option<String> {
    let idle = effects.iter().filter(|effect| effect.never_ran()).count();
    let total = effects.len();
    let remark = match idle {
        0 => return None,
        _ if idle == total => text!("never ran", "从未生效"),
        _ => text!(
            "{idle} of {total} effects never ran",
            "{total} 个效果中有 {idle} 个从未生效"
        ),
    };
    Some(remark.get(lang).into())
}

/// A row for each effect, with its skill's id and name.
pub(super) fn effect_table<'a>(
    skills: impl IntoIterator<Item = SkillEffects<'a>>,
    lang: Lang,
) -> ReportTable {
    let mut rows = Vec::new();
    for skill in skills {
        for effect in skill.effects {
            let remark = idle_effects_remark(std::slice::from_ref(effect), lang);
            let cells = vec![
                Cell::Text(describe(effect)),
                Cell::Count(effect.line as u64),
                Cell::Count(effect.offered),
                Cell::Count(effect.used),
                Cell::share(effect.used, effect.offered),
                Cell::Text(remark.unwrap_or_default()),
            ];
            rows.push(Row::new(skill.id, &skill.label, cells));
        }
    }
    let note = lang.pick(
        "A modifier is counted in turns: those in which the rules asked it, and those in which it \
         applied.",
        "状态效果按回合计数：规则查询过它的回合数，以及它生效的回合数。",
    );
    ReportTable {
        key: "effects",
        title: lang.pick("Effects of skills", "技能的各个效果").into(),
        columns: vec![
            ReportColumn::new("effect", lang.pick("Effect", "效果")),
            ReportColumn::new("line", lang.pick("Line", "行号")),
            ReportColumn::new("offered", lang.pick("Offered", "可发动")),
            ReportColumn::new("used", lang.pick("Used", "已发动")),
            ReportColumn::new("share", lang.pick("Share", "比例")),
            ReportColumn::new("text", ""),
        ],
        rows,
        note: Some(note.into()),
        ..ReportTable::default()
    }
}

/// An effect in the words of its script, such as "on damage_taken".
fn describe(effect: &EffectUses) -> String {
    let words = [&effect.kind].into_iter().chain(&effect.about).join(" ");
    match effect.part_of {
        Some(named) => format!("{named}: {words}"),
        None => words,
    }
}
