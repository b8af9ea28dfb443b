//! Receives the table's messages, and applies each to what the client knows.

use std::time::{Duration, Instant};

use super::connection::Disconnected;
use super::selection_builder::SelectionBuilder;
use super::state::Client;
use crate::protocol::{
    Chat, Event, Frame, Frames, News, Next, Refusal, RefusalCode, Rule, Selection, ServerMessage,
    View,
};

/// Older events are dropped, so that a long game doesn't take ever more memory.
const MAX_LOG_EVENTS: usize = 5_000;
/// The length of each wait for a reply that must come. A wait that runs out is simply repeated.
const REPLY_POLL_INTERVAL: Duration = Duration::from_secs(1);

impl Client {
    /// Applies one message, and returns it, since the front end may have something to show for it.
    pub fn poll(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        match self.backlog.pop_front() {
            Some(message) => Ok(Some(message)),
            None => self.receive(timeout),
        }
    }

    /// Blocks until the table has said what may be added to the selection, or the question is gone.
    pub fn wait_for_next(&mut self) -> Result<(), Disconnected> {
        while self.is_selection_pending() {
            if let Some(message) = self.receive(REPLY_POLL_INTERVAL)? {
                self.backlog.push_back(message);
            }
        }
        Ok(())
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        let message = self.connection.receive(timeout)?;
        if let Some(message) = &message {
            self.apply(message);
        }
        Ok(message)
    }

    fn apply(&mut self, message: &ServerMessage) {
        let open_question = self.question_id();
        match message {
            ServerMessage::Attached { seat, aids } => {
                self.forget_game();
                self.seat = *seat;
                self.aids = *aids;
            }
            ServerMessage::HandOver { seat } => {
                self.forget_game();
                self.seat = Some(*seat);
                self.hand_over = Some(*seat);
            }
            ServerMessage::Rules { rules }
            | ServerMessage::Found { rules }
            | ServerMessage::Catalogue { rules, .. } => self.store_rules(rules),
            ServerMessage::Update { frame, recap } => {
                if !recap {
                    self.report_new_result(&frame.view);
                }
                self.apply_frame(frame);
            }
            ServerMessage::Question(question) => {
                self.close_question();
                self.builder = Some(SelectionBuilder::new(*question.clone()));
                self.deadline = deadline_after(question.time_left_ms);
            }
            ServerMessage::Next {
                question,
                selection,
                next,
            } if open_question == Some(*question) => self.apply_next(selection, next),
            ServerMessage::Hint {
                question,
                selection,
            } if open_question == Some(*question) => self.apply_hint(selection.as_ref()),
            ServerMessage::Closed { question, .. } if open_question == Some(*question) => {
                self.close_question();
            }
            ServerMessage::Refused(refusal) => self.apply_refusal(refusal),
            ServerMessage::Waiting(waiting) => {
                self.waiting = Some(waiting.seats.clone());
                if open_question.is_none() {
                    self.deadline = deadline_after(waiting.time_left_ms);
                }
            }
            ServerMessage::News(news) => {
                for line in &news.lines {
                    self.add_to_log(&[Event::new("note", line.clone())]);
                }
            }
            ServerMessage::Chat(chat) => self.add_to_log(&[chat_event(chat)]),
            ServerMessage::Frames(frames) => self.apply_replay(frames),
            ServerMessage::Welcome { games, .. } => self.games.clone_from(games),
            ServerMessage::Joined { seat, .. } => self.seat = *seat,
            ServerMessage::Seated { seat } => self.seat = Some(*seat),
            ServerMessage::Lobby(lobby) => self.lobby = Some(*lobby.clone()),
            ServerMessage::Left => {
                self.forget_game();
                self.seat = None;
                self.lobby = None;
            }
            _ => {}
        }
    }

    /// Calls `on_result` if this view is the first with a result. A failure is shown as a note.
    fn report_new_result(&mut self, new_view: &View) {
        let is_new_result = new_view.result.is_some() && !self.has_result();
        if !is_new_result || self.aids {
            return;
        }
        let Some(on_result) = self.on_result else {
            return;
        };
        if let Err(error) = on_result(new_view) {
            let note = ServerMessage::News(News::note(error));
            self.backlog.push_back(note);
        }
    }

    fn apply_frame(&mut self, frame: &Frame) {
        self.add_to_log(&frame.events);
        self.view = Some(frame.view.clone());
        self.waiting = None;
        if self.builder.is_none() {
            self.deadline = None;
        }
    }

    fn apply_next(&mut self, selection: &Selection, next: &Next) {
        if self.last_select.as_ref() == Some(selection) {
            self.last_select = None;
        }
        if let Some(builder) = &mut self.builder {
            builder.set_next(selection, next);
        }
    }

    /// A hint with no selection is to decline.
    fn apply_hint(&mut self, selection: Option<&Selection>) {
        if self.hint_requested_for != self.question_id() {
            return;
        }
        self.edit(|builder| match selection {
            Some(selection) => builder.set(selection.clone()),
            None => builder.clear(),
        });
    }

    fn apply_refusal(&mut self, refusal: &Refusal) {
        let is_for_open_question = refusal.question == self.question_id();
        if is_for_open_question && refusal.code == RefusalCode::Late {
            self.close_question();
            return;
        }
        // A message that was over a limit may have been the answer, whatever the refusal names.
        if !is_for_open_question && refusal.code != RefusalCode::Limit {
            return;
        }
        self.has_answered = false;
        self.last_select = None;

        // No `next` will come for a refused `select`, so the refusal takes its place.
        if let Some(builder) = &mut self.builder
            && let Some(selection) = builder.pending_selection().cloned()
        {
            let next = Next {
                note: Some(refusal.message.clone()),
                ..Next::default()
            };
            builder.set_next(&selection, &next);
        }
    }

    /// Shows the first of some frames of a replay.
    fn apply_replay(&mut self, frames: &Frames) {
        self.forget_game();
        self.store_rules(&frames.rules);
        self.add_to_log(&frames.log);
        if let Some(frame) = frames.frames.first() {
            self.apply_frame(frame);
        }
        self.seat = frames.viewpoint.seat();
        self.replay = Some(Frames {
            log: Vec::new(),
            rules: Vec::new(),
            frames: Vec::new(),
            turns: frames.turns.clone(),
            ..*frames
        });
    }

    fn store_rules(&mut self, rules: &[Rule]) {
        for rule in rules {
            self.rules.insert(rule.key.clone(), rule.clone());
        }
    }

    fn add_to_log(&mut self, events: &[Event]) {
        let with_lines = events.iter().filter(|event| event.line.is_some());
        self.log.extend(with_lines.cloned());
        let excess = self.log.len().saturating_sub(MAX_LOG_EVENTS);
        self.log.drain(..excess);
    }

    fn close_question(&mut self) {
        self.builder = None;
        self.has_answered = false;
        self.last_select = None;
        self.deadline = None;
    }

    fn forget_game(&mut self) {
        self.close_question();
        self.log.clear();
        self.view = None;
        self.waiting = None;
        self.replay = None;
    }
}

fn deadline_after(time_left_ms: Option<u64>) -> Option<Instant> {
    Instant::now().checked_add(Duration::from_millis(time_left_ms?))
}

fn chat_event(chat: &Chat) -> Event {
    let line = text!("{}: {}", "{}：{}", chat.name, chat.text);
    Event {
        source: chat.seat,
        ..Event::new("chat", line)
    }
}
