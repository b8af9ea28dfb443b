//! Getting the answers to an ask: from bots, from people through their viewers, or by the clock.

use std::time::Instant;

use super::game_loop::{EarlyEnd, GameLoop};
use super::questions::waiting_for;
use super::serving::{QuestionMessage, Stopped};
use crate::base::{Seat, Text};
use crate::play::session::{Manner, Reply};
use crate::protocol::{ClientMessage, Closing, Refusal, RefusalCode, ServerMessage};

/// How an ask ends.
enum AskEnd {
    Answered,
    /// A reload or an aid has made its questions void.
    ChangesDue,
}

impl GameLoop<'_> {
    pub(super) fn ask(&mut self, manner: Manner) -> Result<(), EarlyEnd> {
        // This is done whoever is asked, so that the moment of an update tells nothing.
        self.room.audience.flush();
        let start = Instant::now();
        self.room.questions.manner = Some(manner);
        self.room.reloads.apply_at_once = self.session.is_at_rest();
        self.send_waiting();

        let end = self.gather_answers()?;
        self.room.withdraw_questions();
        self.room.reloads.apply_at_once = false;
        match end {
            AskEnd::Answered if manner == Manner::Window => self.pause_for_window(start)?,
            AskEnd::Answered => {}
            AskEnd::ChangesDue => self.apply_changes()?,
        }
        self.room.questions.manner = None;
        Ok(())
    }

    /// Sends others what they would get if the seat were asked and declined at once.
    pub(super) fn pretend_to_ask(&mut self, seat: Seat) {
        self.room.audience.flush();
        let setup = self.session.setup();
        if setup.people.contains(&seat) && !self.session.is_catching_up() {
            let waiting = waiting_for(seat, setup.time_limit_ms);
            self.room.audience.send_waiting_to_others(seat, &waiting);
        }
    }

    /// A window lasts as long whether or not anybody could answer, which would give a card away.
    fn pause_for_window(&mut self, start: Instant) -> Result<(), Stopped> {
        if self.has_paused_for_window {
            return Ok(());
        }
        self.has_paused_for_window = true;
        self.room.pause_until(start + self.pace())
    }

    fn gather_answers(&mut self) -> Result<AskEnd, Stopped> {
        while !self.session.ask().missing().is_empty() {
            self.update_people();
            if let Some(at) = self
                .session
                .next_bot()
                .or_else(|| self.room.questions.first_late())
            {
                self.session.answer_by_bot(at);
                self.close_answered(at, Closing::Timeout);
                continue;
            }
            // Exploring a selection runs scripts too.
            self.report_problems();
            self.queue_aids();
            if self.has_changes_due() {
                return Ok(AskEnd::ChangesDue);
            }
            self.send_questions();
            self.send_waiting();
            let deadline = self.room.questions.first_deadline();
            if let Some(message) = self.room.serve_one(deadline)? {
                self.handle_message(message);
            }
        }
        Ok(AskEnd::Answered)
    }

    /// Sends each person who must answer their question, unless they have it.
    fn send_questions(&mut self) {
        for at in self.session.ask().missing() {
            let seat = self.session.ask().seats[at];
            let is_person = self.session.setup().people.contains(&seat);
            if is_person && self.room.questions.of_seat(seat).is_none() {
                let question = self.session.question(at);
                let time_limit_ms = self.session.setup().time_limit_ms;
                let question = self.room.questions.add(at, seat, question, time_limit_ms);
                self.room.audience.send_question(seat, question);
            }
        }
    }

    fn send_waiting(&mut self) {
        if !self.session.is_catching_up()
            && let Some(waiting) = self.room.questions.waiting()
        {
            self.room.audience.send_waiting(&waiting);
        }
    }

    fn handle_message(
        &mut self,
        QuestionMessage {
            viewer,
            seat,
            message,
        }: QuestionMessage,
    ) {
        let Some(sent) = self.room.questions.of_seat(seat) else {
            return;
        };
        let question = Some(sent.question.id);
        match self.reply_to(seat, message) {
            Ok(Some(reply)) => self.room.reply(viewer, reply),
            Ok(None) => {}
            Err(why) => {
                let refusal = Refusal {
                    question,
                    ..Refusal::new(RefusalCode::Illegal, why)
                };
                self.room.reply(viewer, refusal.into());
            }
        }
    }

    /// An answer gets no reply of its own, since all the seat's viewers learn that the question has
    /// closed.
    fn reply_to(
        &mut self,
        seat: Seat,
        message: ClientMessage,
    ) -> Result<Option<ServerMessage>, Text> {
        let Some(sent) = self.room.questions.of_seat(seat) else {
            return Ok(None);
        };
        let at = sent.at;
        match message {
            ClientMessage::Select {
                question,
                selection,
            } => {
                let next = self.session.next(at, &selection)?;
                return Ok(Some(ServerMessage::Next {
                    question,
                    selection,
                    next,
                }));
            }
            ClientMessage::Hint { question } => {
                let selection = sent.hint.get_or_init(|| self.session.hint(at)).clone();
                return Ok(Some(ServerMessage::Hint {
                    question,
                    selection,
                }));
            }
            ClientMessage::Answer { selection, .. } => {
                self.session.answer(at, Reply::Take(&selection))?
            }
            ClientMessage::AnswerText { text, .. } => {
                self.session.answer(at, Reply::Text(&text))?
            }
            ClientMessage::Decline { .. } => self.session.answer(at, Reply::Decline)?,
            _ => return Ok(None),
        }
        self.close_answered(at, Closing::Answered);
        Ok(None)
    }

    /// Closes a question that has been answered, and any that its answer has made needless.
    fn close_answered(&mut self, answered: usize, reason: Closing) {
        self.room.close_questions(reason, |at| at == answered);
        let missing = self.session.ask().missing();
        self.room
            .close_questions(Closing::Withdrawn, |at| !missing.contains(&at));
    }
}
