//! Steps a session in a room: shows what happens, pauses, and applies reloads and aids.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Status;
use super::pauses::Pauses;
use super::serving::{Room, Stopped};
use crate::base::Text;
use crate::play::session::{Progress, Session};
use crate::protocol::{EventWithSecrets, News, NewsKind, ServerMessage, ViewWithSecrets};

/// A longer pause from a damaged record could overflow the clock.
const LONGEST_PACE_MS: u64 = u32::MAX as u64;

/// Why the loop ends before the game does.
pub(super) enum EarlyEnd {
    Stopped,
    Failed(Text),
}

impl From<Stopped> for EarlyEnd {
    fn from(_: Stopped) -> EarlyEnd {
        EarlyEnd::Stopped
    }
}

pub(super) struct GameLoop<'a> {
    pub room: &'a mut Room,
    pub session: Session,
    pub pauses: Pauses,
    /// What the table's owner was last told.
    was_over: bool,
}

impl<'a> GameLoop<'a> {
    pub fn new(room: &'a mut Room, session: Session) -> GameLoop<'a> {
        GameLoop {
            room,
            pauses: Pauses::new(session.setup().seed.for_pauses()),
            session,
            was_over: false,
        }
    }

    /// Plays until the game is over or the table is stopped.
    pub fn run(mut self) -> Result<(), Text> {
        let played = self.play();
        self.update_people();
        self.report_problems();
        match played {
            Ok(()) | Err(EarlyEnd::Stopped) => Ok(()),
            Err(EarlyEnd::Failed(why)) => Err(why),
        }
    }

    fn play(&mut self) -> Result<(), EarlyEnd> {
        loop {
            self.update_people();
            let progress = self.session.advance();
            if !may_come_during_pause(&progress) {
                self.finish_pause()?;
            }
            match progress {
                Progress::Frame { events, view } => self.publish(events, view)?,
                Progress::Asking { manner, .. } => self.ask(manner)?,
                Progress::PassedOver(seat) => self.pretend_to_ask(seat)?,
                Progress::RestPoint => {
                    self.queue_aids();
                    if self.has_changes_due() {
                        self.apply_changes()?;
                    }
                }
                Progress::Over => {
                    self.update_status();
                    self.report_problems();
                    if !(self.room.launch.aids && self.session.can_rewind_after_end()) {
                        return Ok(());
                    }
                    self.wait_for_rewind()?;
                }
                Progress::Trace(lines) => self.room.send_hosts(&ServerMessage::Trace { lines }),
                Progress::Announcement(note) => {
                    self.room.send_all(&ServerMessage::News(News::note(note)))
                }
                Progress::HostNote(note) => self.room.tell_hosts(NewsKind::Note, vec![note]),
                Progress::Reloaded(reloaded) => {
                    self.room
                        .audience
                        .change_rule_texts(self.session.rule_texts());
                    self.room.announce_reload(reloaded);
                }
                Progress::ReloadRejected(problems) => self.room.reject_reload(&problems),
                Progress::Checkpoint(_) => {}
            }
        }
    }

    /// Sends each viewer their part of a frame, and begins a pause so that people can follow.
    fn publish(
        &mut self,
        events: Vec<EventWithSecrets>,
        view: Rc<ViewWithSecrets>,
    ) -> Result<(), Stopped> {
        let has_line = events.iter().any(|event| event.event.line.is_some());
        // A pause for something that only one seat has seen would tell the others of it.
        let is_public = events.iter().any(EventWithSecrets::is_public);
        let is_over = self.session.is_over();
        let pause = if has_line && is_public && !is_over {
            self.pace()
        } else {
            Duration::ZERO
        };

        self.room.audience.publish(events, view);
        if !self.room.launch.merges_updates || !pause.is_zero() {
            self.room.audience.flush();
        }
        self.update_status();
        if is_public {
            self.pauses.begin_after_action(pause);
        }
        self.room.serve_waiting_commands()?;
        self.report_problems();
        Ok(())
    }

    pub fn finish_pause(&mut self) -> Result<(), Stopped> {
        if Instant::now() < self.pauses.end {
            self.room.pause_until(self.pauses.end)?;
        }
        Ok(())
    }

    pub fn pace(&self) -> Duration {
        if self.session.is_catching_up() {
            return Duration::ZERO;
        }
        Duration::from_millis(self.session.setup().pace_ms.min(LONGEST_PACE_MS))
    }

    fn update_status(&mut self) {
        let is_over = self.session.is_over();
        if is_over {
            // Viewers have the result before the table's owner can start another game.
            self.room.audience.flush();
        }
        if is_over != self.was_over {
            self.was_over = is_over;
            let status = if is_over {
                Status::Over
            } else {
                Status::Playing
            };
            (self.room.launch.on_status)(status);
        }
    }

    pub fn update_people(&mut self) {
        if let Some(people) = self.room.new_people.take() {
            self.session.set_people(people);
        }
    }

    pub fn report_problems(&mut self) {
        if let Some(failure) = self.session.take_record_failure() {
            self.room.report(NewsKind::Problem, &failure);
        }
        for fault in self.session.take_faults() {
            self.room.report(NewsKind::Fault, &fault);
        }
    }

    pub fn queue_aids(&mut self) {
        for (own_seat, aid) in std::mem::take(&mut self.room.new_aids) {
            let lines = self.session.queue_aid(aid, own_seat);
            if !lines.is_empty() {
                self.room.tell_hosts(NewsKind::Note, lines);
            }
        }
    }

    /// The recorded answers of a resumed game are given before any reload.
    fn has_reload(&self) -> bool {
        self.room.reloads.waiting.is_some() && !self.session.is_catching_up()
    }

    pub fn has_changes_due(&self) -> bool {
        self.session.has_aid_due() || (self.has_reload() && self.session.is_at_rest())
    }

    pub fn apply_changes(&mut self) -> Result<(), EarlyEnd> {
        self.report_problems();
        let reload = if self.has_reload() {
            self.room.reloads.waiting.take()
        } else {
            None
        };
        self.session.apply_changes(reload).map_err(EarlyEnd::Failed)
    }

    fn wait_for_rewind(&mut self) -> Result<(), EarlyEnd> {
        while !self.session.has_aid_due() {
            self.room.wait_for_aid()?;
            self.queue_aids();
        }
        self.apply_changes()
    }
}

/// Whether it tells viewers of no event. A question waits for the pause itself, if it has to.
fn may_come_during_pause(progress: &Progress) -> bool {
    match progress {
        Progress::Frame { events, .. } => events.is_empty(),
        Progress::Asking { .. } | Progress::PassedOver(_) | Progress::Trace(_) => true,
        _ => false,
    }
}
