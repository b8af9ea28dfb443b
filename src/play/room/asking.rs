//! Getting the answers to an ask: from bots, from people through their viewers, or by the clock.

use std::time::Duration;

use super::game_loop::{EarlyEnd, GameLoop};
use super::serving::{QuestionMessage, Stopped};
use crate::base::{Seat, Seats, Text};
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
        let seats = self.session.ask().seats.iter();
        let asked_people: Seats = seats
            .copied()
            .filter(|seat| self.is_person(*seat))
            .collect();
        match manner {
            Manner::Window => self.begin_window()?,
            Manner::All if asked_people != Seats::NONE => self.begin_thought(asked_people)?,
            Manner::All => {}
        }
        // Others are told in just the way that they would be if there were no question.
        if let [at] = self.session.ask().missing()[..]
            && manner == Manner::All
        {
            self.pretend_to_ask(self.session.ask().seats[at])?;
        }
        self.room.questions.manner = Some(manner);
        self.room.reloads.apply_at_once = self.session.is_at_rest();
        self.send_waiting();

        let end = self.gather_answers()?;
        self.room.withdraw_questions();
        self.room.reloads.apply_at_once = false;
        // Everybody learns of an answer, and that a play phase has a question.
        let has_nothing_to_hide = self.session.ask().has_acted() || self.session.is_at_rest();
        if has_nothing_to_hide && (manner == Manner::Window || asked_people != Seats::NONE) {
            self.pauses.cut_short();
        }
        if let AskEnd::ChangesDue = end {
            self.apply_changes()?;
        }
        self.room.questions.manner = None;
        Ok(())
    }

    /// Gives others the messages and the pause that they would get if the seat were asked and
    /// declined.
    pub(super) fn pretend_to_ask(&mut self, seat: Seat) -> Result<(), Stopped> {
        self.room.audience.flush();
        if self.is_person(seat) && !self.session.is_catching_up() {
            self.begin_thought(seat.into())?;
            let time_limit_ms = self.session.setup().time_limit_ms;
            self.room
                .audience
                .send_waiting_to_others(seat, time_limit_ms);
        }
        Ok(())
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.session.setup().people.contains(&seat)
    }

    /// Begins the pause that a refusal by these people takes at least.
    fn begin_thought(&mut self, thinkers: Seats) -> Result<(), Stopped> {
        if !self.pauses.is_for(thinkers) {
            self.finish_pause()?;
            let length = self.time_for_thought(thinkers).unwrap_or_default();
            self.pauses.begin_for(thinkers, length);
        }
        Ok(())
    }

    /// A window has a pause whether or not anybody could answer, which would give a card away.
    fn begin_window(&mut self) -> Result<(), Stopped> {
        if !self.pauses.is_for(Seats::NONE) {
            self.finish_pause()?;
            let people = self.session.setup().people.iter().copied().collect();
            let length = self.time_for_thought(people).unwrap_or(self.pace());
            self.pauses.begin_for(Seats::NONE, length);
        }
        Ok(())
    }

    /// `None` if none of these people is watched by somebody else.
    fn time_for_thought(&mut self, people: Seats) -> Option<Duration> {
        let audience = &self.room.audience;
        let is_watched = people.iter().any(|seat| audience.has_others_than(seat));
        let pace = self.pace();
        is_watched.then(|| self.pauses.draw_thought(pace))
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
            if self.is_person(seat) && self.room.questions.of_seat(seat).is_none() {
                let question = self.session.question(at);
                let time_limit_ms = self.session.setup().time_limit_ms;
                let question = self.room.questions.add(at, seat, question, time_limit_ms);
                self.room.audience.send_question(seat, question);
            }
        }
    }

    fn send_waiting(&mut self) {
        if !self.session.is_catching_up()
            && let Some(awaited) = self.room.questions.awaited()
        {
            self.room.audience.send_waiting(awaited);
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
