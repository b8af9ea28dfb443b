//! Showing the open question, and obeying what is typed at it.

use std::ops::ControlFlow;

use super::Plain;
use super::form::{AnswerForm, FormItem};
use super::menu::Showing;
use super::summary::{Summary, rule_lines};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, columns};
use crate::frontend::client::Client;
use crate::frontend::terminal::command::{self, TypedCommand};
use crate::protocol::{ClientMessage, Selection};

fn showing<'a>(lang: Lang, client: &'a Client, forms: &'a [AnswerForm]) -> Option<Showing<'a>> {
    Some(Showing {
        summary: Summary {
            lang,
            view: client.view.as_ref()?,
        },
        form: forms.last()?,
    })
}

impl Plain {
    /// A question that leaves nothing to decide is answered at once.
    pub(super) fn open_question(&mut self, client: &mut Client) {
        self.forms = client
            .draft
            .clone()
            .and_then(|draft| AnswerForm::new(draft, client).ok())
            .into_iter()
            .collect();
        self.forms.iter().for_each(|form| form.send_if_done(client));
        self.is_stale = true;
    }

    pub(super) fn show_question(&mut self, client: &Client) {
        let Some(question) = self.forms.last().map(|form| form.draft.question.clone()) else {
            return;
        };
        if matches!(question.topic.as_str(), "play" | "general" | "bid")
            && std::mem::take(&mut self.table_is_due)
        {
            self.show_table(client);
        }
        let Some(showing) = showing(self.lang, client, &self.forms) else {
            return;
        };
        if !showing.form.is_begun {
            self.screen.line("");
            self.screen.lines(
                showing
                    .summary
                    .status(question.seat)
                    .filter(|_| question.topic != "general"),
            );
        }
        let mut lines = showing.lines().into_iter();
        self.screen.heading(&lines.next().unwrap_or_default());
        self.screen.lines(lines);
    }

    pub(super) fn show_hint(&mut self, client: &Client, selection: Option<Selection>) {
        let hint =
            showing(self.lang, client, &self.forms).map(|showing| showing.hint(selection.as_ref()));
        self.screen
            .lines(hint.map(|hint| say!(self, "Hint: {hint}", "提示：{hint}")));
    }

    pub(super) fn obey(&mut self, client: &mut Client, line: &str) -> ControlFlow<()> {
        let takes_text = self
            .forms
            .last()
            .is_some_and(|form| form.draft.question.takes_text);
        let outcome = match TypedCommand::parse(line, takes_text) {
            Ok(TypedCommand::Quit) => return ControlFlow::Break(()),
            _ if client.hand_over.is_some() => {
                self.keep_typed("");
                client.ready();
                Ok(())
            }
            command => command.and_then(|command| self.carry_out(client, command, line)),
        };
        if let Err(mistake) = outcome {
            self.complain(&mistake.message, &mistake.help);
        }
        ControlFlow::Continue(())
    }

    fn carry_out(
        &mut self,
        client: &mut Client,
        command: TypedCommand,
        line: &str,
    ) -> Result<(), Diagnostic> {
        match (command, self.forms.last().cloned()) {
            (TypedCommand::Table, _) => {
                self.show_table(client);
                self.is_stale = true;
            }
            (TypedCommand::Help, Some(form)) if form.draft.question.takes_text => {
                self.show_help(command::typing_help(client.aids));
            }
            (TypedCommand::Help, _) => self.show_help(command::help(client.aids)),
            (TypedCommand::Explain(subject), _) => self.explain(client, subject)?,
            (TypedCommand::Aid(aid), _) => {
                self.keep_typed(line);
                self.send(client, ClientMessage::Aid(aid));
            }
            (_, None) | (TypedCommand::Quit, _) => {
                return Err(Diagnostic::error(text!(
                    "There is nothing to answer now.",
                    "现在没有需要回答的问题。"
                )));
            }
            (TypedCommand::Numbers(numbers), Some(form)) => self.pick(client, &form, &numbers)?,
            (TypedCommand::Enter, Some(form))
                if form.is_begun && form.find(0) == Some(FormItem::Enough) =>
            {
                self.pick(client, &form, &[0])?
            }
            (TypedCommand::Enter, _) => self.is_stale = true,
            (TypedCommand::Words, _) => {
                self.keep_typed(line);
                client.answer_text(line.into());
            }
            (TypedCommand::Hint, Some(form)) => self.send(
                client,
                ClientMessage::Hint {
                    question: form.draft.question.id,
                },
            ),
            (TypedCommand::Back, _) if self.forms.len() > 1 => {
                self.forms.pop();
                self.keep_typed("b");
                self.is_stale = true;
            }
            (TypedCommand::Back, _) => {
                return Err(Diagnostic::error(text!(
                    "Nothing is picked yet.",
                    "还没有选择任何内容。"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn show_help(&mut self, commands: Vec<(&str, Text)>) {
        let row = |(form, meaning): (&str, Text)| {
            vec![format!("  {form}"), meaning.get(self.lang).into()]
        };
        self.screen
            .lines(columns(&commands.into_iter().map(row).collect::<Vec<_>>()));
    }

    fn pick(
        &mut self,
        client: &mut Client,
        form: &AnswerForm,
        numbers: &[usize],
    ) -> Result<(), Diagnostic> {
        let form = form.after(client, numbers).map_err(Diagnostic::error)?;
        self.keep_typed(
            &numbers
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join(" "),
        );
        form.send_if_done(client);
        self.forms.push(form);
        self.is_stale = true;
        Ok(())
    }

    fn keep_typed(&mut self, line: &str) {
        self.typed
            .iter_mut()
            .for_each(|typed| typed.push(line.into()));
    }

    fn explain(&mut self, client: &mut Client, subject: String) -> Result<(), Diagnostic> {
        let Some((number, showing)) =
            subject
                .parse()
                .ok()
                .zip(showing(self.lang, client, &self.forms))
        else {
            self.send(client, ClientMessage::LookUp { text: subject });
            return Ok(());
        };
        let rules: Vec<_> = showing
            .subjects(number)
            .iter()
            .filter_map(|key| client.rules.get(key))
            .collect();
        if rules.is_empty() {
            return Err(Diagnostic::error(text!(
                "{subject} has no rules to show.",
                "第 {subject} 项没有规则可查。"
            )));
        }
        self.screen.lines(
            rules
                .into_iter()
                .flat_map(|rule| rule_lines(rule, self.lang)),
        );
        Ok(())
    }
}
