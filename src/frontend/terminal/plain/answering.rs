//! Shows the open question, and runs the lines that are typed at it.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::form::{AnswerForm, FormItem, ZERO_KEY};
use super::help::{menu_help, text_question_help};
use super::menu::MenuFormatter;
use super::state::PlainFrontEnd;
use super::summary::rule_lines;
use crate::base::source::Diagnostic;
use crate::frontend::client::Client;
use crate::frontend::terminal::command::TypedCommand;
use crate::protocol::{ClientMessage, Rule, Selection, View};

/// The topics of the questions that a player wants to see the whole table for.
const MAIN_TOPICS: [&str; 3] = ["play", "general", "bid"];

impl PlainFrontEnd {
    /// Starts a form for the client's question. One that leaves nothing to decide is answered at
    /// once.
    pub(super) fn open_question(&mut self, client: &mut Client) {
        self.forms.clear();
        self.is_question_due = true;
        let Some(builder) = client.builder.clone() else {
            return;
        };
        // This fails only if the question has closed meanwhile.
        if let Ok(form) = AnswerForm::new(builder, client) {
            form.send_if_done(client);
            self.forms.push(form);
        }
    }

    pub(super) fn show_question_if_due(&mut self, client: &Client) {
        if self.is_question_due {
            self.is_question_due = false;
            self.show_question(client);
        }
    }

    fn show_question(&mut self, client: &Client) {
        let Some(form) = self.forms.last() else {
            return;
        };
        let question = form.builder.question.clone();
        let is_begun = form.is_begun;
        if self.is_table_due && MAIN_TOPICS.contains(&question.topic.as_str()) {
            self.is_table_due = false;
            self.show_table(client);
        }

        let Some(formatter) = self.menu_formatter(client) else {
            return;
        };
        let heading = formatter.heading();
        let menu_lines = formatter.lines();
        if !is_begun {
            self.printer.line("");
            let own = client.view.as_ref().and_then(View::own);
            match own.filter(|own| own.general.is_none() && !own.general_piles.is_empty()) {
                // A player who is choosing a general has no hp or hand yet.
                _ if question.topic == "general" => {}
                Some(own) => self.show_generals(client, &own.general_piles),
                None => self.show_status(client, question.seat),
            }
        }
        self.printer.heading(&heading);
        self.printer.lines(&menu_lines);
    }

    pub(super) fn show_hint(&mut self, client: &Client, selection: Option<&Selection>) {
        if let Some(formatter) = self.menu_formatter(client) {
            let hint = formatter.describe_answer(selection);
            let line = say!(self, "Hint: {hint}", "提示：{hint}");
            self.printer.line(&line);
        }
    }

    fn menu_formatter<'a>(&'a self, client: &'a Client) -> Option<MenuFormatter<'a>> {
        Some(MenuFormatter {
            summary: self.summary(client)?,
            form: self.forms.last()?,
        })
    }

    fn question_takes_text(&self) -> bool {
        let form = self.forms.last();
        form.is_some_and(|form| form.builder.question.takes_text)
    }

    /// Breaks if the player quits.
    pub(super) fn run_line(&mut self, client: &mut Client, line: &str) -> ControlFlow<()> {
        let command = if self.question_takes_text() {
            TypedCommand::parse_at_text_question(line)
        } else {
            TypedCommand::parse(line)
        };
        if let Ok(TypedCommand::Quit) = command {
            return ControlFlow::Break(());
        }
        if client.hand_over.is_some() {
            // Any line at all says that the next person has taken the screen.
            self.record_input("");
            client.ready();
            return ControlFlow::Continue(());
        }
        let outcome = command.and_then(|command| self.run_command(client, command, line));
        if let Err(error) = outcome {
            self.show_error(&error.message, &error.help);
        }
        ControlFlow::Continue(())
    }

    fn run_command(
        &mut self,
        client: &mut Client,
        command: TypedCommand,
        line: &str,
    ) -> Result<(), Diagnostic> {
        match command {
            TypedCommand::Table => {
                self.show_table(client);
                self.is_question_due = true;
            }
            TypedCommand::Help if self.question_takes_text() => {
                self.show_help(&text_question_help(client));
            }
            TypedCommand::Help => self.show_help(&menu_help(client)),
            TypedCommand::Explain(subject) => self.explain(client, subject)?,
            TypedCommand::Aid(aid) => {
                self.record_input(line);
                self.send(client, ClientMessage::Aid(aid));
            }
            TypedCommand::Numbers(numbers) => self.pick_numbers(client, &numbers)?,
            TypedCommand::EmptyLine => {
                let form = self.current_form()?;
                if form.is_begun && form.item(ZERO_KEY) == Some(FormItem::Done) {
                    self.pick_numbers(client, &[ZERO_KEY])?;
                }
                self.is_question_due = true;
            }
            TypedCommand::TextAnswer => {
                self.record_input(line);
                client.answer_text(line.into());
            }
            TypedCommand::Hint => {
                let question = self.current_form()?.builder.question.id;
                self.send(client, ClientMessage::Hint { question });
            }
            TypedCommand::Back => self.take_back_line()?,
            // `run_line` has dealt with it.
            TypedCommand::Quit => {}
        }
        Ok(())
    }

    fn current_form(&self) -> Result<&AnswerForm, Diagnostic> {
        self.forms.last().ok_or_else(nothing_to_answer)
    }

    fn pick_numbers(&mut self, client: &mut Client, numbers: &[usize]) -> Result<(), Diagnostic> {
        let form = self.current_form()?;
        let form = form
            .with_numbers(client, numbers)
            .map_err(Diagnostic::error)?;
        self.record_input(&numbers.iter().join(" "));
        form.send_if_done(client);
        self.forms.push(form);
        self.is_question_due = true;
        Ok(())
    }

    fn take_back_line(&mut self) -> Result<(), Diagnostic> {
        if self.forms.is_empty() {
            return Err(nothing_to_answer());
        }
        if self.forms.len() == 1 {
            let message = text!("Nothing is picked yet.", "还没有选择任何内容。");
            return Err(Diagnostic::error(message));
        }
        self.forms.pop();
        self.record_input("b");
        self.is_question_due = true;
        Ok(())
    }

    fn record_input(&mut self, line: &str) {
        if let Some(history) = &mut self.input_history {
            history.push(line.into());
        }
    }

    /// Shows the rules of a number from the menu. Any other subject is looked up by the table.
    fn explain(&mut self, client: &mut Client, subject: String) -> Result<(), Diagnostic> {
        let (Ok(number), Some(formatter)) = (subject.parse(), self.menu_formatter(client)) else {
            self.send(client, ClientMessage::LookUp { text: subject });
            return Ok(());
        };
        let keys = formatter.rule_keys(number);
        let rules: Vec<&Rule> = keys
            .iter()
            .filter_map(|key| client.rules.get(key))
            .collect();
        if rules.is_empty() {
            return Err(Diagnostic::error(text!(
                "{subject} has no rules to show.",
                "第 {subject} 项没有规则可查。"
            )));
        }
        for rule in rules {
            self.printer.lines(&rule_lines(rule, self.lang));
        }
        Ok(())
    }
}

fn nothing_to_answer() -> Diagnostic {
    Diagnostic::error(text!(
        "There is nothing to answer now.",
        "现在没有需要回答的问题。"
    ))
}
