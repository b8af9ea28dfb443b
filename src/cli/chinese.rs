//! `--help` and mistakes of usage in Chinese. clap writes both in English only.

use std::error::Error as _;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

use crate::base::Text;
use crate::base::source::Diagnostic;

/// Each English text of the help, with its Chinese.
static TRANSLATIONS: LazyLock<toml::Table> =
    LazyLock::new(|| include_str!("zh.toml").parse().unwrap_or_default());

/// Gives the Chinese for an English text. It is a parameter so that a test can list the texts.
type Translate<'a> = &'a dyn Fn(&str) -> &'static str;

/// The same command with its help in Chinese.
pub fn translate_help(english: Command) -> Command {
    translate_command(english, &look_up)
}

fn look_up(english: &str) -> &'static str {
    TRANSLATIONS
        .get(english)
        .and_then(toml::Value::as_str)
        .unwrap_or_default()
}

fn translate_command(mut command: Command, zh: Translate) -> Command {
    // Building adds clap's own `--help`, `--version` and `help`, which need translating too.
    command.build();
    let about = command
        .get_about()
        .map_or("", |about| zh(&about.to_string()));

    // The text after the options is a heading such as "Examples:", and then shell commands.
    let after_help = command.get_after_help().map(ToString::to_string);
    if let Some(after_help) = after_help
        && let Some((heading, examples)) = after_help.split_once(':')
    {
        command = command.after_help(format!("{}:{examples}", zh(heading)));
    }

    let style = *command.get_styles().get_usage();
    let usage_heading = format!("{style}{}:{style:#}", zh("Usage"));
    let template = format!("{{about}}\n\n{usage_heading} {{usage}}\n\n{{all-args}}{{after-help}}");
    command
        .about(about)
        .help_template(template)
        .subcommand_help_heading(zh("Commands"))
        .mut_args(|arg| translate_arg(arg, zh))
        .mut_subcommands(|subcommand| translate_command(subcommand, zh))
}

/// clap can neither wrap Chinese nor measure its width, so the help, the default and the possible
/// values each get a line of their own.
fn translate_arg(arg: Arg, zh: Translate) -> Arg {
    let mut lines: Vec<String> = Vec::new();
    if arg.get_id() == "help" {
        // clap's own text may point to a longer help, which the Chinese doesn't have.
        lines.push(zh("Print help").into());
    } else if let Some(help) = arg.get_help() {
        lines.push(zh(&help.to_string()).into());
    }
    let takes_values = arg.get_action().takes_values();
    if takes_values {
        lines.extend(value_lines(&arg, zh));
    }

    let heading = match arg.get_help_heading() {
        Some(heading) => zh(heading),
        None if arg.is_positional() => zh("Arguments"),
        None => zh("Options"),
    };
    arg.help(lines.join("\n"))
        .long_help(None::<&str>)
        .help_heading(heading)
        .next_line_help(true)
        .hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}

/// The lines that give an argument's default and its possible values.
fn value_lines(arg: &Arg, zh: Translate) -> Vec<String> {
    let mut lines = Vec::new();
    for default in arg.get_default_values() {
        lines.push(format!(
            "[{}：{}]",
            zh("default"),
            default.to_string_lossy()
        ));
    }
    let values: Vec<String> = arg
        .get_possible_values()
        .iter()
        .filter(|value| !value.is_hide_set())
        .map(|value| describe_value(value, zh))
        .collect();
    if !values.is_empty() {
        lines.push(format!(
            "[{}：{}]",
            zh("possible values"),
            values.join("、")
        ));
    }
    lines
}

fn describe_value(value: &PossibleValue, zh: Translate) -> String {
    match value.get_help() {
        Some(help) => format!("{}（{}）", value.get_name(), zh(&help.to_string())),
        None => value.get_name().into(),
    }
}

/// A mistake of usage in Chinese. Returns `None` for a request for help and for the rare kinds of
/// mistake, which clap is left to print.
pub fn translate_error(error: &clap::Error) -> Option<Diagnostic> {
    let mut diagnostic = Diagnostic::error(Text::same(error_message(error)?));
    if let Some(cause) = error.source() {
        diagnostic = diagnostic.help(Text::same(cause.to_string()));
    }
    if let Some(values) = error_detail(error, ContextKind::ValidValue) {
        diagnostic = diagnostic.help(Text::same(format!("可选的值有 {values}")));
    }
    if let Some(suggestion) = best_suggestion(error) {
        diagnostic = diagnostic.help(Text::same(format!("是否想写 `{suggestion}`？")));
    }
    Some(diagnostic.help(Text::same("加上 `--help` 可查看用法")))
}

fn error_message(error: &clap::Error) -> Option<String> {
    let subcommand = error_detail(error, ContextKind::InvalidSubcommand);
    let arg = error_detail(error, ContextKind::InvalidArg);
    let prior_arg = error_detail(error, ContextKind::PriorArg);
    let value = error_detail(error, ContextKind::InvalidValue);
    let message = match error.kind() {
        ErrorKind::InvalidSubcommand => format!("没有 `{}` 这个命令", subcommand?),
        ErrorKind::UnknownArgument => format!("无法识别的参数 `{}`", arg?),
        ErrorKind::MissingRequiredArgument => format!("缺少 `{}`", arg?),
        ErrorKind::ArgumentConflict if prior_arg == arg => format!("`{}` 只能出现一次", arg?),
        ErrorKind::ArgumentConflict => format!("`{}` 不能与 `{}` 同用", arg?, prior_arg?),
        ErrorKind::InvalidValue if value.is_none() => format!("`{}` 需要一个值", arg?),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            format!("`{}` 不能是 `{}`", arg?, value?)
        }
        _ => return None,
    };
    Some(message)
}

/// One of the facts that clap attaches to an error, unless it is missing or empty.
fn error_detail(error: &clap::Error, kind: ContextKind) -> Option<String> {
    let detail = error.get(kind)?.to_string();
    (!detail.is_empty()).then_some(detail)
}

/// The subcommand, flag or value that the user most likely meant.
fn best_suggestion(error: &clap::Error) -> Option<String> {
    let kinds = [
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedArg,
        ContextKind::SuggestedValue,
    ];
    kinds.into_iter().find_map(|kind| match error.get(kind)? {
        ContextValue::Strings(worst_first) => worst_first.last().cloned(),
        suggestion => Some(suggestion.to_string()),
    })
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_text_of_the_help_is_translated_and_no_translation_is_left_over() {
        let needed = RefCell::new(BTreeSet::new());
        translate_command(crate::cli::Cli::command(), &|english| {
            needed.borrow_mut().insert(english.to_string());
            ""
        });
        let needed = needed.into_inner();
        let translated: BTreeSet<String> = TRANSLATIONS.keys().cloned().collect();

        let missing: Vec<_> = needed.difference(&translated).collect();
        let unused: Vec<_> = translated.difference(&needed).collect();
        assert!(!needed.is_empty());
        assert!(missing.is_empty(), "add to src/cli/zh.toml: {missing:?}");
        assert!(unused.is_empty(), "delete from src/cli/zh.toml: {unused:?}");
    }
}
