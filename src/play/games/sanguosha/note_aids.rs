//! The design aids that show and clear what scripts keep: marks, notes and armed effects.

use itertools::Itertools;

use crate::base::source::spelling_key;
use crate::base::{Keyword, Name, Seat, Text, did_you_mean};
use crate::engine::rules::Rulebook;
use crate::engine::state::{Holder, Lasts, Note, SkillGrant, State, Value};

/// A line for each thing that is kept on a player, or with `None` on anything.
pub(super) fn show_notes(book: &Rulebook, state: &State, seat: Option<Seat>) -> Vec<Text> {
    if let Err(refusal) = check_seat(state, seat) {
        return vec![refusal];
    }
    let mut lines = Vec::new();
    for note in state.notes.iter().filter(|note| is_in_scope(note, seat)) {
        lines.push(describe_note(state, note));
    }
    for holder in seats_in_scope(state, seat) {
        for grant in &state.player(holder).skills {
            if is_armed_effect(book, grant) {
                lines.push(describe_effect(state, holder, grant));
            }
        }
    }
    let count = lines.len();
    let heading = text!(
        "Notes, marks and armed effects: {count}",
        "记录值、标记和已布置的效果：{count} 项"
    );
    lines.insert(0, heading);
    lines
}

/// Removes what has this name, or with `None` all that [`show_notes`] would list.
pub(super) fn forget(
    book: &Rulebook,
    state: &mut State,
    seat: Option<Seat>,
    name: Option<&str>,
) -> Result<Text, Text> {
    check_seat(state, seat)?;
    let is_meant = |id: Name| name.is_none_or(|name| is_called(book, id, name));
    let mut count = 0;
    let mut others = Vec::new();
    // Whether to keep a thing that is in scope.
    let mut stays = |id: Name| {
        if is_meant(id) {
            count += 1;
            return false;
        }
        others.push(id.bare().as_str());
        true
    };
    let notes = &mut state.notes;
    notes.retain(|note| !is_in_scope(note, seat) || stays(note.key.name));
    for holder in seats_in_scope(state, seat) {
        let grants = &mut state.player_mut(holder).skills;
        grants.retain(|grant| !is_armed_effect(book, grant) || stays(grant.skill));
    }
    if count > 0 {
        return Ok(text!(
            "Notes, marks and armed effects cleared: {count}",
            "已清除 {count} 项记录值、标记或效果"
        ));
    }
    let suggestion = name.and_then(|name| did_you_mean(name, others));
    let Text { en, zh } =
        suggestion.unwrap_or_else(|| text!("`notes` lists them", "可用 `notes` 查看"));
    Err(text!(
        "There is no such note, mark or effect: {en}",
        "没有这样的记录值、标记或效果：{zh}"
    ))
}

fn check_seat(state: &State, seat: Option<Seat>) -> Result<(), Text> {
    match seat {
        Some(seat) if seat.index() >= state.players.len() => {
            let number = seat_number(seat);
            Err(text!("There is no seat {number}.", "没有{number}号位。"))
        }
        _ => Ok(()),
    }
}

/// People count seats from 1.
pub(super) fn seat_number(seat: Seat) -> usize {
    seat.index() + 1
}

fn seats_in_scope(state: &State, only: Option<Seat>) -> Vec<Seat> {
    match only {
        Some(seat) => vec![seat],
        None => state.seats().collect(),
    }
}

/// The engine's own notes, which have no pack, never are.
fn is_in_scope(note: &Note, seat: Option<Seat>) -> bool {
    note.key.name.pack().is_some()
        && seat.is_none_or(|seat| note.key.holder == Holder::Player(seat))
}

fn is_armed_effect(book: &Rulebook, grant: &SkillGrant) -> bool {
    book.armable.get(grant.skill).is_some()
}

/// By its id, with or without the pack, or by the name that players see.
fn is_called(book: &Rulebook, id: Name, typed: &str) -> bool {
    let mut spellings = vec![id.as_str(), id.bare().as_str()];
    if let Some(Text { en, zh }) = book.content.marks.get(id) {
        spellings.extend([en.as_str(), zh.as_str()]);
    }
    let typed = spelling_key(typed);
    spellings.iter().any(|word| spelling_key(word) == typed)
}

fn describe_note(state: &State, note: &Note) -> Text {
    let holder = match note.key.holder {
        Holder::Game => text!("the game", "整局游戏"),
        Holder::Player(seat) => describe_seat(seat),
        Holder::Card(id) => describe_value(state, &Value::Card(id)),
        Holder::Event(id) => describe_value(state, &Value::Event(id)),
    };
    let kind = if note.key.is_mark {
        text!("mark", "标记")
    } else {
        text!("note", "记录值")
    };
    let value = describe_value(state, &note.value);
    let lasts = describe_lasts(note.lasts);
    Text::per_language(|lang| {
        let mut name = note.key.name.bare().to_string();
        if let Some(other) = note.key.about {
            name += &format!("[{}]", describe_seat(other).get(lang));
        }
        let [holder, kind, value, lasts] = [&holder, &kind, &value, &lasts].map(|it| it.get(lang));
        format!("  {holder}: {kind} {name} = {value} ({lasts})")
    })
}

fn describe_effect(state: &State, seat: Seat, grant: &SkillGrant) -> Text {
    let holder = describe_seat(seat);
    let lasts = describe_lasts(grant.lasts);
    Text::per_language(|lang| {
        let mut effect = format!("{} {}", lang.pick("effect", "效果"), grant.skill.bare());
        if grant.data != Value::Nil {
            effect += &format!(" = {}", describe_value(state, &grant.data).get(lang));
        }
        format!("  {}: {effect} ({})", holder.get(lang), lasts.get(lang))
    })
}

fn describe_seat(seat: Seat) -> Text {
    let number = seat_number(seat);
    text!("seat {number}", "{number}号位")
}

fn describe_lasts(lasts: Lasts) -> Text {
    match lasts {
        Lasts::Event(_) => text!("until an event ends", "直到某事件结束"),
        Lasts::Phase => text!("this phase", "本阶段"),
        Lasts::Turn => text!("this turn", "本回合"),
        Lasts::Round => text!("this round", "本轮"),
        Lasts::Game => text!("this game", "本局"),
        Lasts::NextTurn(seat) => {
            let Text { en, zh } = describe_seat(seat);
            text!("until {en}'s next turn", "直到{zh}的下个回合")
        }
        Lasts::Role(seat) => {
            let Text { en, zh } = describe_seat(seat);
            text!("until {en}'s role changes", "直到{zh}的身份改变")
        }
        Lasts::Skill(seat, skill) => {
            let Text { en, zh } = describe_seat(seat);
            let skill = skill.bare();
            text!("until {en} loses {skill}", "直到{zh}失去 {skill}")
        }
    }
}

/// Much as a script would write it.
fn describe_value(state: &State, value: &Value) -> Text {
    let text = match value {
        Value::Nil | Value::Function(_) => "nil".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Word(word) => format!("{:?}", word.as_str()),
        Value::Player(seat) => return describe_seat(*seat),
        Value::Card(id) => {
            let face = state.card(*id).face;
            format!("{} {}", face.kind.bare(), face.corner())
        }
        Value::Played(card) => format!("{} {}", card.kind.bare(), card.face().corner()),
        Value::Event(id) => {
            let Text { en, zh } = state.history.get(*id).kind.text();
            return text!("{en} event", "{zh}事件");
        }
        Value::List(items) => {
            let items = items.iter().map(|item| (String::new(), item));
            return describe_table(state, items);
        }
        Value::Record(fields) => {
            let fields = fields
                .iter()
                .map(|(key, field)| (format!("{key} = "), field));
            return describe_table(state, fields);
        }
    };
    Text::same(text.trim_end())
}

/// Each value comes with the text that goes before it.
fn describe_table<'a>(state: &State, entries: impl Iterator<Item = (String, &'a Value)>) -> Text {
    let entries = entries
        .map(|(prefix, value)| (prefix, describe_value(state, value)))
        .collect_vec();
    Text::per_language(|lang| {
        let mut entries = entries
            .iter()
            .map(|(prefix, value)| format!("{prefix}{}", value.get(lang)));
        format!("{{{}}}", entries.join(", "))
    })
}
