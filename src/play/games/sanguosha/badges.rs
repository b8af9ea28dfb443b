//! The small facts that are shown beside a seat or the table: statuses, effects, marks and notes.

use super::narrator::BilingualNarrator;
use crate::base::{Keyword, Name, Text};
use crate::engine::narration::Narrator;
use crate::engine::rules::{BoardView, CardMark, PlayerView, ShownMark, ShownNote, ShownValue};
use crate::protocol::{Badge, BadgeKind, Term};

pub(super) fn board_badges(narrator: &BilingualNarrator, board: &BoardView) -> Vec<Badge> {
    let marks = board.marks.iter().map(|mark| mark_badge(narrator, mark));
    marks.chain(note_badges(narrator, &board.notes)).collect()
}

pub(super) fn seat_badges(narrator: &BilingualNarrator, player: &PlayerView) -> Vec<Badge> {
    let mut badges = status_badges(player);
    if player.is_concealed {
        badges.push(concealed_badge(narrator, player.concealed_general));
    }
    for &position in &player.struck {
        let term = Term::new("struck", text!("skills lost", "失去技能"));
        badges.push(badge(BadgeKind::Status, term, Some(position.text())));
    }
    for &(skill, state) in &player.skill_states {
        badges.push(badge(
            BadgeKind::Note,
            narrator.skill(skill),
            Some(state.text()),
        ));
    }
    for &id in &player.effects {
        badges.push(badge(BadgeKind::Effect, narrator.script(id), None));
    }
    badges.extend(player.marks.iter().map(|mark| mark_badge(narrator, mark)));
    badges.append(&mut card_mark_badges(narrator, &player.card_marks));
    badges.append(&mut note_badges(narrator, &player.notes));
    for &(skill, term) in &player.texts {
        let text = narrator.word(term).name;
        badges.push(badge(BadgeKind::Note, narrator.skill(skill), Some(text)));
    }
    badges
}

fn status_badges(player: &PlayerView) -> Vec<Badge> {
    let status = player.status;
    let mut badges = Vec::new();
    if status.face_down {
        let term = Term::new("face_down", text!("face down", "已翻面"));
        badges.push(badge(BadgeKind::Status, term, None));
    }
    if status.chained {
        let term = Term::new("chained", text!("chained", "已横置"));
        badges.push(badge(BadgeKind::Status, term, None));
    }
    if status.shield > 0 {
        let term = Term::new("shield", text!("shield", "护甲"));
        badges.push(badge(BadgeKind::Status, term, Some(number(status.shield))));
    }
    if player.charge.max > 0 {
        let term = Term::new("charge", text!("charge", "蓄力"));
        let pool = format!("{}/{}", player.charge.points, player.charge.max);
        badges.push(badge(BadgeKind::Status, term, Some(Text::same(pool))));
    }
    badges
}

/// For a viewer who knows the general, the badge names it and leads to its rules.
fn concealed_badge(narrator: &BilingualNarrator, general: Option<Name>) -> Badge {
    let mut term = Term::new("concealed", text!("concealed", "隐匿"));
    let Some(general) = general.map(|id| narrator.general(id)) else {
        return badge(BadgeKind::Status, term, None);
    };
    term.rule = general.rule;
    badge(BadgeKind::Status, term, Some(general.name))
}

fn mark_badge(narrator: &BilingualNarrator, mark: &ShownMark) -> Badge {
    let name = narrator.text(|narrator| {
        let about = mark.about.map(|seat| narrator.seat(seat));
        narrator.word(mark.name) + &narrator.optional_in_brackets(about)
    });
    let term = Term::new(mark.name, name);
    badge(BadgeKind::Mark, term, Some(number(mark.count)))
}

fn card_mark_badges(narrator: &BilingualNarrator, marks: &[CardMark]) -> Vec<Badge> {
    let mut badges = Vec::new();
    for mark in marks {
        let name = narrator.text(|narrator| {
            narrator.word(mark.name)
                + &narrator.optional_in_brackets(Some(narrator.face(mark.face)))
        });
        let term = Term::new(mark.name, name);
        badges.push(badge(BadgeKind::Mark, term, Some(number(mark.count))));
    }
    badges.sort_by(|a, b| a.term.name.en.cmp(&b.term.name.en));
    badges
}

/// A value of true is shown by its name alone. False and empty lists aren't shown.
fn note_badges(narrator: &BilingualNarrator, notes: &[(Name, ShownNote)]) -> Vec<Badge> {
    let mut badges = Vec::new();
    for (name, note) in notes {
        let words = match &note.value {
            ShownValue::Flag(false) => continue,
            ShownValue::List(items) if items.is_empty() => continue,
            ShownValue::Flag(true) => None,
            value => narrator.text_if(|narrator| value_words(narrator, value)),
        };
        let mut term = narrator.word(*name);
        term.name = narrator.text(|narrator| {
            let about = note.about.map(|seat| narrator.seat(seat));
            let card = note.card.map(|face| narrator.face(face));
            narrator.word(*name)
                + &narrator.optional_in_brackets(about)
                + &narrator.optional_in_brackets(card)
        });
        badges.push(badge(BadgeKind::Note, term, words));
    }
    badges
}

/// `None` if a remembered value has no words.
fn value_words(narrator: &Narrator, value: &ShownValue) -> Option<String> {
    let words = match value {
        ShownValue::Nothing => return None,
        ShownValue::Flag(true) => say!(narrator, "yes", "是"),
        ShownValue::Flag(false) => say!(narrator, "no", "否"),
        ShownValue::Word(word) => narrator.word(*word),
        ShownValue::Number(number) => number.to_string(),
        ShownValue::Player(seat) => narrator.seat(*seat),
        ShownValue::Card(Some(face)) => narrator.face(*face),
        ShownValue::Card(None) => narrator.card_count(1),
        ShownValue::List(items) => {
            narrator.list(items.iter().filter_map(|item| value_words(narrator, item)))
        }
        ShownValue::Record(fields) => narrator.list(fields.iter().filter_map(|(key, value)| {
            let words = value_words(narrator, value)?;
            Some(format!("{} {words}", narrator.word(*key)))
        })),
    };
    if words.is_empty() { None } else { Some(words) }
}

fn badge(kind: BadgeKind, term: Term, value: Option<Text>) -> Badge {
    Badge { kind, term, value }
}

fn number(count: i32) -> Text {
    Text::same(count.to_string())
}
