//! What the screen does about each message from the table, after the client has applied it.

use std::time::{Duration, Instant};

use super::item::{Pane, ScreenAction, ScreenItem, ScrollOffsets, TypingPurpose};
use super::paragraph::{Paragraph, rule_paragraphs};
use super::picker::Picker;
use super::state::{ANSWER_DELAY, LONG_ANSWER_DELAY, Screen};
use super::style::{PLAIN, RED};
use crate::frontend::client::{Disconnected, SelectionBuilder};
use crate::protocol::{
    Closing, Event, Frame, News, NewsKind, Problem, QuestionId, RefusalCode, Selection,
    ServerMessage, Severity,
};

/// However fast the table sends, the keyboard is read after this many messages.
const MAX_MESSAGES_AT_ONCE: usize = 200;
/// How long each action of another player stays the newest on the screen.
const ACTION_PAUSE: Duration = Duration::from_millis(500);
/// The kinds of event that are worth that pause.
const ACTION_KINDS: [&str; 7] = [
    "turn",
    "use",
    "response",
    "play",
    "skill",
    "judgement",
    "death",
];

impl Screen<'_> {
    /// Handles what the table has sent. Returns false if there was nothing.
    pub(super) fn receive_messages(
        &mut self,
        now: Instant,
        on_message: &mut dyn FnMut(&ServerMessage),
    ) -> bool {
        self.auto_play(now);
        let mut has_received = false;
        for _ in 0..MAX_MESSAGES_AT_ONCE {
            if now < self.paused_until && !self.skips_pauses {
                break;
            }
            match self.client.poll(Duration::ZERO) {
                Ok(Some(message)) => {
                    on_message(&message);
                    self.handle_message(message, now);
                }
                Err(Disconnected) if !self.is_disconnected => self.on_disconnected(),
                Ok(None) | Err(Disconnected) => break,
            }
            has_received = true;
        }
        has_received
    }

    fn on_disconnected(&mut self) {
        self.is_disconnected = true;
        self.client.builder = None;
        self.client.deadline = None;
        if !self.has_ended {
            self.has_ended = true;
            self.show_status(
                "The connection to the table is lost.",
                "与牌桌的连接已断开。",
            );
        }
    }

    fn handle_message(&mut self, message: ServerMessage, now: Instant) {
        match message {
            ServerMessage::Attached { .. } => {
                self.forget_question();
                self.has_ended = false;
                // A served table attaches its client again after a lost connection.
                self.has_lost_question = self.client.lobby.is_some();
            }
            ServerMessage::HandOver { .. } => self.on_hand_over(now),
            ServerMessage::Update {
                recap: false,
                frame,
            } => self.on_update(&frame, now),
            ServerMessage::Question(_) => self.on_question(now),
            ServerMessage::Closed { reason, .. } if !self.has_question() => self.on_closed(reason),
            ServerMessage::Next { .. } => self.on_next(now),
            ServerMessage::Hint {
                question,
                selection,
            } => self.on_hint(question, selection.as_ref()),
            ServerMessage::Refused(refusal) => {
                self.show_error(&refusal.message, &refusal.help);
                if refusal.code == RefusalCode::Late {
                    self.has_lost_question = true;
                }
                self.queued_input.clear();
            }
            ServerMessage::Found { rules } => {
                let paragraphs = rules
                    .iter()
                    .flat_map(|rule| rule_paragraphs(rule, self.lang));
                self.open_page(paragraphs.collect());
            }
            ServerMessage::News(news) => self.on_news(&news),
            ServerMessage::Trace { lines } => {
                for line in lines {
                    self.client.log.push_back(Event::new("trace", line));
                }
            }
            ServerMessage::Ended { error } => {
                self.has_ended = true;
                if let Some(error) = error {
                    self.open_page(vec![Paragraph::new(error.get(self.lang), RED)]);
                }
            }
            ServerMessage::Left => self.should_exit = true,
            _ => {}
        }
    }

    /// Clears all that the last person had on the screen.
    fn on_hand_over(&mut self, now: Instant) {
        self.forget_question();
        self.page = None;
        self.input_line = None;
        self.status_message = None;
        self.scroll = ScrollOffsets::default();
        self.is_shared = true;
        self.ignore_answers_until = now + LONG_ANSWER_DELAY;
    }

    fn on_update(&mut self, frame: &Frame, now: Instant) {
        // A served table sets its own pace, and an open question is never held up.
        let may_pause = self.client.lobby.is_none() && !self.has_question();
        if may_pause && has_action_by_another(frame) {
            self.paused_until = now + ACTION_PAUSE;
        }
    }

    fn on_question(&mut self, now: Instant) {
        self.skips_pauses = false;
        self.paused_until = now;
        self.forget_question();
        let delay = if self.has_lost_question {
            LONG_ANSWER_DELAY
        } else {
            ANSWER_DELAY
        };
        self.ignore_answers_until = now + delay;
        self.has_lost_question = false;
        self.advance_answer();
    }

    fn on_closed(&mut self, reason: Closing) {
        self.forget_question();
        self.has_lost_question = reason != Closing::Answered;
        if reason == Closing::Timeout {
            self.show_status(
                "Time ran out, so a bot answered for you.",
                "已超时，由电脑代为回答。",
            );
        }
    }

    /// Goes on with the answer, now that the table has said what may be picked next.
    fn on_next(&mut self, now: Instant) {
        self.advance_answer();
        let queued_input = std::mem::take(&mut self.queued_input);
        for event in queued_input {
            self.handle_input(event, now);
        }
    }

    /// The client has made the hint its selection already. A hint with none is to decline.
    fn on_hint(&mut self, id: QuestionId, selection: Option<&Selection>) {
        let Some(question) = self.client.question() else {
            return;
        };
        if question.id != id {
            return;
        }
        self.picker = Picker::default();
        let mut button = ScreenAction::Decline;
        if selection.is_some() {
            // Going back from a hint leads to an empty selection.
            self.picker
                .save_step(&SelectionBuilder::new(question.clone()));
            button = ScreenAction::Confirm;
        }
        self.advance_answer();
        self.set_focus(Some(ScreenItem::Button(button)));
    }

    fn on_news(&mut self, news: &News) {
        if matches!(news.kind, NewsKind::Problem | NewsKind::Fault)
            && let Some(problem) = &news.problem
            && problem.severity == Severity::Error
        {
            self.show_problem(problem);
            return;
        }
        let are_files_sound = matches!(news.kind, NewsKind::Reloaded | NewsKind::Unchanged);
        if are_files_sound {
            self.page.take_if(|page| page.is_problem);
        }
        self.status_message = news.lines.first().map(|line| line.get(self.lang).into());
    }

    /// Opens a page with the problem on top, and under it the others that are being shown.
    fn show_problem(&mut self, problem: &Problem) {
        let report = problem.report.get(self.lang);
        let mut paragraphs = match self.page.take() {
            Some(page) if page.is_problem => page.paragraphs,
            _ => Vec::new(),
        };
        paragraphs.retain(|paragraph| paragraph.text != report);
        paragraphs.insert(0, Paragraph::new(report, PLAIN));
        self.open_page(paragraphs);
        if let Some(page) = &mut self.page {
            page.is_problem = true;
        }
    }

    fn forget_question(&mut self) {
        self.picker = Picker::default();
        self.focus = None;
        self.hover = None;
        self.queued_input.clear();
        self.scroll.set(Pane::Question, 0);
        self.input_line
            .take_if(|line| line.purpose == TypingPurpose::Answer);
    }
}

fn has_action_by_another(frame: &Frame) -> bool {
    frame.events.iter().any(|event| {
        let is_own = event.source.is_some() && event.source == frame.view.viewer;
        !is_own && ACTION_KINDS.contains(&event.kind.as_str())
    })
}
