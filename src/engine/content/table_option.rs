//! An option that a table can be set up with, and its values.

use std::collections::BTreeMap;
use std::fmt;

use super::suggest;
use crate::base::source::{Diagnostic, Location, normalize, spelling_key};
use crate::base::{Name, Text};

/// The choice that turns an option off.
const OFF: &str = "off";
const ON: &str = "on";
const WORDS_FOR_ON: [&str; 6] = [ON, "true", "yes", "开", "开启", "是"];
const WORDS_FOR_OFF: [&str; 6] = [OFF, "false", "no", "关", "关闭", "否"];

/// An `[option.ID]`.
#[derive(Clone, Debug)]
pub struct TableOption {
    pub id: Name,
    pub name: Text,
    pub text: Text,
    /// The modes that offer it. Without a list, all do.
    pub modes: Option<Vec<Name>>,
    pub kind: OptionKind,
    pub default: OptionValue,
    /// What the pool must have while the option is on.
    pub min_generals_per_player: usize,
    pub params: BTreeMap<String, toml::Value>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum OptionKind {
    Flag,
    Number { min: i32, max: i32 },
    Choice(Vec<OptionChoice>),
}

#[derive(Clone, Debug)]
pub struct OptionChoice {
    /// A bare id, local to the option.
    pub id: Name,
    pub name: Text,
    /// In place of the mode's deck.
    pub deck: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionValue {
    Flag(bool),
    Number(i32),
    Choice(Name),
}

impl OptionValue {
    /// An option's script works only while it is on.
    pub fn is_on(self) -> bool {
        match self {
            OptionValue::Flag(is_on) => is_on,
            OptionValue::Number(number) => number != 0,
            OptionValue::Choice(id) => id.as_str() != OFF,
        }
    }

    /// The value as a form and stored options have it: a number, or else a word.
    pub fn to_json(self) -> serde_json::Value {
        match self {
            OptionValue::Number(number) => number.into(),
            _ => self.to_string().into(),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OptionValue::Flag(true) => formatter.write_str(ON),
            OptionValue::Flag(false) => formatter.write_str(OFF),
            OptionValue::Number(number) => write!(formatter, "{number}"),
            OptionValue::Choice(id) => write!(formatter, "{id}"),
        }
    }
}

impl OptionKind {
    /// What scripts read while the option isn't on.
    pub fn off_value(&self) -> OptionValue {
        match self {
            OptionKind::Flag => OptionValue::Flag(false),
            OptionKind::Number { .. } => OptionValue::Number(0),
            OptionKind::Choice(_) => OptionValue::Choice(Name::new(OFF)),
        }
    }

    /// The default of an option that names none.
    pub(super) fn first_value(&self) -> OptionValue {
        match self {
            OptionKind::Number { min, .. } => OptionValue::Number(*min),
            OptionKind::Choice(choices) if !choices.is_empty() => {
                OptionValue::Choice(choices[0].id)
            }
            _ => self.off_value(),
        }
    }

    pub fn choices(&self) -> &[OptionChoice] {
        match self {
            OptionKind::Choice(choices) => choices,
            _ => &[],
        }
    }

    /// The values that it takes, in a few words.
    pub fn describe(&self) -> Text {
        match self {
            OptionKind::Flag => text!("{ON} or {OFF}", "{ON} 或 {OFF}"),
            OptionKind::Number { min, max } => text!("{min} to {max}", "{min} 到 {max}"),
            OptionKind::Choice(_) => {
                let ids = self.choice_ids();
                Text::per_language(|lang| ids.join(lang.pick(", ", "、")))
            }
        }
    }

    fn choice_ids(&self) -> Vec<&str> {
        let choices = self.choices().iter();
        choices.map(|choice| choice.id.as_str()).collect()
    }

    /// Reads a value of the option `id`, as somebody has typed it. `on` and `off` do for any kind.
    pub fn read(&self, id: &str, written: &str) -> Result<OptionValue, Diagnostic> {
        let word = normalize(written).trim().to_lowercase();
        let switched = || self.switched(read_switch(&word)?);
        if let Some(value) = self.read_exactly(&word).or_else(switched) {
            return Ok(value);
        }
        let message = text!(
            "`{written}` is not a value of the option `{id}`",
            "`{written}` 不是选项 `{id}` 的有效值"
        );
        let Text { en, zh } = self.describe();
        let values = text!("it takes {en}", "它的取值为 {zh}");
        let help = suggest(written, &self.choice_ids()).unwrap_or(values);
        Err(Diagnostic::error(message).help(help))
    }

    fn read_exactly(&self, word: &str) -> Option<OptionValue> {
        match self {
            OptionKind::Flag => match word {
                "1" => Some(OptionValue::Flag(true)),
                "0" => Some(OptionValue::Flag(false)),
                _ => None,
            },
            OptionKind::Number { min, max } => {
                let number = word.parse().ok()?;
                let is_in_range = (*min..=*max).contains(&number);
                is_in_range.then_some(OptionValue::Number(number))
            }
            OptionKind::Choice(choices) => {
                let has_id = |choice: &&OptionChoice| choice.id.as_str().to_lowercase() == word;
                let has_name = |choice: &&OptionChoice| is_name(word, &choice.name);
                let by_id = choices.iter().find(has_id);
                let choice = by_id.or_else(|| choices.iter().find(has_name))?;
                Some(OptionValue::Choice(choice.id))
            }
        }
    }

    /// The first value that is on, or that is off.
    fn switched(&self, is_on: bool) -> Option<OptionValue> {
        let values = match self {
            OptionKind::Flag => vec![OptionValue::Flag(is_on)],
            OptionKind::Number { min, max } => {
                let nearest = i32::from(is_on).max(*min).min(*max);
                vec![OptionValue::Number(nearest)]
            }
            OptionKind::Choice(choices) => {
                let ids = choices.iter().map(|choice| choice.id);
                ids.map(OptionValue::Choice).collect()
            }
        };
        values.into_iter().find(|value| value.is_on() == is_on)
    }
}

fn read_switch(word: &str) -> Option<bool> {
    if WORDS_FOR_ON.contains(&word) {
        Some(true)
    } else if WORDS_FOR_OFF.contains(&word) {
        Some(false)
    } else {
        None
    }
}

/// Whether `written` is the name in either language.
pub(super) fn is_name(written: &str, name: &Text) -> bool {
    let wanted = spelling_key(written);
    wanted == spelling_key(&name.en) || wanted == spelling_key(&name.zh)
}

impl TableOption {
    pub fn is_offered_by(&self, mode: Name) -> bool {
        self.modes.as_ref().is_none_or(|ids| ids.contains(&mode))
    }

    /// The deck that comes with a value.
    pub fn deck_with(&self, value: OptionValue) -> Option<Name> {
        let mut choices = self.kind.choices().iter();
        let chosen = choices.find(|choice| OptionValue::Choice(choice.id) == value)?;
        chosen.deck
    }
}
