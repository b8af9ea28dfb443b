//! What a client knows, and what it can send. `receiving.rs` keeps it up to date.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use super::connection::Connection;
use super::selection_builder::SelectionBuilder;
use crate::base::{Seat, Text};
use crate::protocol::{
    ClientMessage, Event, Frames, GameInfo, Lobby, LobbyStage, Question, QuestionId, Rule,
    Selection, ServerMessage, View, Viewpoint,
};

/// Saves the result in a finished game's view, or says why it couldn't.
type ResultCallback = fn(&View) -> Result<(), Text>;

/// A client's copy of the table.
///
/// Its texts come from mods and other people: pass them through
/// [`printable`](crate::base::printable) before they reach a terminal.
pub struct Client {
    pub(super) connection: Box<dyn Connection>,
    /// Messages that have been applied, but not yet returned by [`Client::poll`].
    pub(super) backlog: VecDeque<ServerMessage>,
    /// The last selection sent as `select`, which is kept so that it isn't sent twice.
    pub(super) last_select: Option<Selection>,
    /// The question for which a hint is to replace the selection.
    pub(super) hint_requested_for: Option<QuestionId>,
    /// Called when a game that this client played without aids comes to its result.
    pub on_result: Option<ResultCallback>,
    pub seat: Option<Seat>,
    /// Whether design aids may be used.
    pub aids: bool,
    pub view: Option<View>,
    /// The events that have a line, with news as the kind `note` and chat as `chat`.
    pub log: VecDeque<Event>,
    /// Rule texts by their keys.
    pub rules: HashMap<String, Rule>,
    /// The open question, with what has been picked for it.
    pub builder: Option<SelectionBuilder>,
    /// An answer has been sent, and the table has yet to close the question or refuse it.
    pub has_answered: bool,
    /// Whom the table is waiting for. The list is empty where that is a secret.
    pub waiting: Option<Vec<Seat>>,
    /// When time runs out for the open question, or else for those who are waited for.
    pub deadline: Option<Instant>,
    /// The games that the server offers.
    pub games: Vec<GameInfo>,
    /// Only a served table has one.
    pub lobby: Option<Lobby>,
    /// The seat whose person is to take a shared screen. Show nothing but a call for them, and
    /// call [`Client::ready`] when they have come.
    pub hand_over: Option<Seat>,
    /// The position in a replay: the frame shown is `from`. Its lists of frames, events and rules
    /// are empty.
    pub replay: Option<Frames>,
}

impl Client {
    pub fn new(connection: Box<dyn Connection>) -> Client {
        Client {
            connection,
            backlog: VecDeque::new(),
            last_select: None,
            hint_requested_for: None,
            on_result: None,
            seat: None,
            aids: false,
            view: None,
            log: VecDeque::new(),
            rules: HashMap::new(),
            builder: None,
            has_answered: false,
            waiting: None,
            deadline: None,
            games: Vec::new(),
            lobby: None,
            hand_over: None,
            replay: None,
        }
    }

    /// The open question.
    pub fn question(&self) -> Option<&Question> {
        Some(&self.builder.as_ref()?.question)
    }

    pub(super) fn question_id(&self) -> Option<QuestionId> {
        self.question().map(|question| question.id)
    }

    /// Whether the table has yet to say what may be added to the selection.
    pub fn is_selection_pending(&self) -> bool {
        let builder = self.builder.as_ref();
        builder.is_some_and(|builder| builder.pending_selection().is_some())
    }

    pub fn has_result(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.result.is_some())
    }

    /// Whether the table is waiting for this client: to answer, to take the screen, or to rewind a
    /// finished game.
    pub fn is_awaited(&self) -> bool {
        let must_answer = self.builder.is_some() && !self.has_answered;
        let may_rewind = self.has_result() && self.aids;
        must_answer || self.hand_over.is_some() || may_rewind
    }

    pub fn lobby_stage(&self) -> Option<LobbyStage> {
        self.lobby.as_ref().map(|lobby| lobby.stage)
    }

    /// Whether this client may fill a served table with bots and start its game.
    pub fn is_owner(&self) -> bool {
        let owner = self.lobby.as_ref().and_then(|lobby| lobby.owner);
        owner.is_some() && owner == self.seat
    }

    pub fn send(&mut self, message: ClientMessage) {
        self.connection.send(message);
    }

    /// Changes the selection, and sends `select` if only the table knows what may be added to it.
    /// Returns `None` if there is no question to answer.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut SelectionBuilder) -> T) -> Option<T> {
        if self.has_answered {
            return None;
        }
        let builder = self.builder.as_mut()?;
        let outcome = change(builder);

        let question = builder.question.id;
        let pending = builder.pending_selection().cloned();
        if pending != self.last_select {
            self.last_select.clone_from(&pending);
            if let Some(selection) = pending {
                self.send(ClientMessage::Select {
                    question,
                    selection,
                });
            }
        }
        Some(outcome)
    }

    /// Answers with the selection. If the table refuses, the selection is still there.
    pub fn confirm(&mut self) {
        let Some(builder) = &self.builder else {
            return;
        };
        if let Some(selection) = builder.selection() {
            self.send_answer(ClientMessage::Answer {
                question: builder.question.id,
                selection: selection.clone(),
            });
        }
    }

    pub fn decline(&mut self) {
        if let Some(question) = self.question_id() {
            self.send_answer(ClientMessage::Decline { question });
        }
    }

    pub fn answer_text(&mut self, text: String) {
        if let Some(question) = self.question_id() {
            self.send_answer(ClientMessage::AnswerText { question, text });
        }
    }

    fn send_answer(&mut self, answer: ClientMessage) {
        if !self.has_answered {
            self.has_answered = true;
            self.send(answer);
        }
    }

    /// The hint, when it comes, replaces the selection.
    pub fn ask_for_hint(&mut self) {
        if let Some(question) = self.question_id() {
            self.hint_requested_for = Some(question);
            self.send(ClientMessage::Hint { question });
        }
    }

    /// Says that the person who was called has taken the shared screen.
    pub fn ready(&mut self) {
        if self.hand_over.is_some() {
            self.hand_over = None;
            self.send(ClientMessage::Ready);
        }
    }

    /// Asks for a frame of the replay.
    pub fn seek(&mut self, frame: usize, viewpoint: Viewpoint) {
        self.send(ClientMessage::Replay {
            code: None,
            viewpoint,
            from: frame,
            count: None,
        });
    }
}
