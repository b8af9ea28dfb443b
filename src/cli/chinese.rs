//! `--help` and mistakes of usage in Chinese. clap writes both in English only.

use std::error::Error as _;
use std::sync::LazyLock;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

/// Each English text of the help, with its Chinese.
static TRANSLATIONS: LazyLock<toml::Table> =
    LazyLock::new(|| include_str!("zh.toml").parse().unwrap_or_default());

type Translate<'a> = &'a dyn Fn(&str) -> &'static str;

/// The same command with its help in Chinese.
pub fn command(english: Command) -> Command {
    translated(english, &|words| {
        TRANSLATIONS
            .get(words)
            .and_then(toml::Value::as_str)
            .unwrap_or_default()
    })
}

fn translated(mut command: Command, zh: Translate) -> Command {
    // This adds the flags and the subcommand that are clap's own.
    command.build();
    let (heading, usage) = (*command.get_styles().get_usage(), zh("Usage"));
    let about = command
        .get_about()
        .map_or("", |about| zh(&about.to_string()));
    let examples = command.get_after_help().map(ToString::to_string);
    if let Some((title, lines)) = examples
        .as_deref()
        .and_then(|examples| examples.split_once(':'))
    {
        command = command.after_help(format!("{}:{lines}", zh(title)));
    }
    command
        .about(about)
        .help_template(format!(
            "{{about}}\n\n{heading}{usage}:{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(zh("Commands"))
        .mut_args(|arg| translated_arg(arg, zh))
        .mut_subcommands(|subcommand| translated(subcommand, zh))
}

/// clap neither breaks Chinese nor knows its width, so each part gets a whole line.
fn translated_arg(arg: Arg, zh: Translate) -> Arg {
    let help = if arg.get_id() == "help" {
        Some("Print help".into())
    } else {
        arg.get_help().map(ToString::to_string)
    };
    let mut lines: Vec<String> = help.iter().map(|help| zh(help).into()).collect();
    let takes_values = arg.get_action().takes_values();
    if takes_values {
        let defaults = arg
            .get_default_values()
            .iter()
            .map(|value| value.to_string_lossy());
        lines.extend(defaults.map(|value| format!("[{}：{value}]", zh("default"))));
        let value = |value: &clap::builder::PossibleValue| match value.get_help() {
            Some(meaning) => format!("{}（{}）", value.get_name(), zh(&meaning.to_string())),
            None => value.get_name().into(),
        };
        let values: Vec<String> = arg
            .get_possible_values()
            .iter()
            .filter(|it| !it.is_hide_set())
            .map(value)
            .collect();
        lines.extend(
            (!values.is_empty())
                .then(|| format!("[{}：{}]", zh("possible values"), values.join("、"))),
        );
    }
    let heading = zh(arg.get_help_heading().unwrap_or(if arg.is_positional() {
        "Arguments"
    } else {
        "Options"
    }));
    let arg = arg
        .help(lines.join("\n"))
        .long_help(None::<&str>)
        .help_heading(heading)
        .next_line_help(true);
    arg.hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}

/// What is wrong, and then hints. `None` for help and for the rare mistakes, which clap is left to tell.
pub fn mistake(error: &clap::Error) -> Option<(String, Vec<String>)> {
    let get = |kind| {
        error
            .get(kind)
            .map(ToString::to_string)
            .filter(|words| !words.is_empty())
    };
    let (arg, value) = (get(ContextKind::InvalidArg), get(ContextKind::InvalidValue));
    let message = match (error.kind(), value, get(ContextKind::PriorArg)) {
        (ErrorKind::InvalidSubcommand, ..) => {
            format!("没有 `{}` 这个命令", get(ContextKind::InvalidSubcommand)?)
        }
        (ErrorKind::UnknownArgument, ..) => format!("无法识别的参数 `{}`", arg?),
        (ErrorKind::MissingRequiredArgument, ..) => format!("缺少 `{}`", arg?),
        (ErrorKind::ArgumentConflict, _, prior) if prior == arg => {
            format!("`{}` 只能出现一次", arg?)
        }
        (ErrorKind::ArgumentConflict, _, prior) => format!("`{}` 不能与 `{}` 同用", arg?, prior?),
        (ErrorKind::InvalidValue, None, _) => format!("`{}` 需要一个值", arg?),
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, value, _) => {
            format!("`{}` 不能是 `{}`", arg?, value?)
        }
        _ => return None,
    };
    let suggestions = [
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedArg,
        ContextKind::SuggestedValue,
    ];
    let likeliest = |kind| match error.get(kind)? {
        ContextValue::Strings(worst_first) => worst_first.last().cloned(),
        only => Some(only.to_string()),
    };
    let hints = [
        error.source().map(ToString::to_string),
        get(ContextKind::ValidValue).map(|values| format!("可选的值有 {values}")),
        suggestions
            .into_iter()
            .find_map(likeliest)
            .map(|meant| format!("是否想写 `{meant}`？")),
        Some("加上 `--help` 可查看用法".into()),
    ];
    Some((message, hints.into_iter().flatten().collect()))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_text_of_the_help_is_translated_and_no_translation_is_left_over() {
        let wanted = RefCell::new(BTreeSet::new());
        translated(crate::cli::Cli::command(), &|words| {
            wanted.borrow_mut().insert(words.to_string());
            ""
        });
        let (wanted, known) = (
            wanted.into_inner(),
            TRANSLATIONS.keys().cloned().collect::<BTreeSet<_>>(),
        );
        assert_eq!(
            Vec::from_iter(wanted.difference(&known)),
            [""; 0],
            "add these to src/cli/zh.toml"
        );
        assert_eq!(
            Vec::from_iter(known.difference(&wanted)),
            [""; 0],
            "delete these from src/cli/zh.toml"
        );
    }
}
