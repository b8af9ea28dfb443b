//! Plays a match in a room.

use super::MatchOptions;
use super::course::{Match, MatchState, RecordedMove};
use super::narrator::MatchNarrator;
use super::questions::MoveAdapter;
use crate::base::{BotKind, Random, Seat, Text};
use crate::doudizhu::{DealStage, DoudizhuBot, PLAYERS};
use crate::play::record::{Checkpoint, CheckpointCause};
use crate::play::room::{Asking, Manner, Reply, Room, Stopped};
use crate::protocol::{Aid, Event, Next, Question, Selection};

pub(super) fn play(room: &mut Room, saved: Option<Checkpoint>) -> Result<(), Text> {
    let options = MatchOptions::read(&room.setup.options).map_err(|problem| problem.message)?;
    let standing = saved.map_or(Some(MatchState::default()), |saved| {
        serde_json::from_value(saved.state).ok()
    });
    let course = standing.and_then(|standing| Match::at(standing, room.setup.seed));
    let course = course.ok_or_else(|| {
        text!(
            "the checkpoint is no position of Dou Dizhu",
            "存档点不是斗地主的局面"
        )
    })?;
    let player = DoudizhuBot::new(room.program().book.content.house_rules);
    // Only stopping the table ends it early, which is no error.
    Host {
        bot_seed: room.setup.seed.for_bots(),
        options,
        course,
        player,
        rewinds_to: None,
    }
    .run(room)
    .ok();
    Ok(())
}

struct Host {
    options: MatchOptions,
    course: Match,
    player: DoudizhuBot,
    bot_seed: u64,
    /// How many of this deal's moves stay, after a rewind.
    rewinds_to: Option<usize>,
}

impl Host {
    fn teller(&self) -> MatchNarrator<'_> {
        MatchNarrator {
            course: &self.course,
            rules: &self.player.rules,
            deals: self.options.deals,
        }
    }

    fn posed(&self) -> MoveAdapter<'_> {
        MoveAdapter(self.teller())
    }

    fn publish(&self, room: &mut Room, events: Vec<Event>) -> Result<(), Stopped> {
        room.publish(
            events.into_iter().map(Into::into).collect(),
            self.teller().view(),
        )
    }

    fn run(&mut self, room: &mut Room) -> Result<(), Stopped> {
        self.publish(room, self.teller().opening())?;
        while !self.teller().is_match_over() {
            let answers = match self.course.deal.public.stage {
                DealStage::Void => Ok(Vec::new()),
                _ => room.ask(self, Manner::All),
            };
            let Ok(answers) = answers else {
                self.take_up_changes(room)?;
                continue;
            };
            if let Some(chosen) = answers
                .first()
                .and_then(|it| it.in_deal(&self.course.deal, &self.player.rules))
            {
                self.course.apply(chosen);
                self.publish(room, self.teller().last_move())?;
            } else {
                self.go_to(
                    room,
                    self.course.next(&self.player.rules),
                    CheckpointCause::Turn,
                )?;
            }
        }
        Ok(())
    }

    fn go_to(
        &mut self,
        room: &mut Room,
        standing: MatchState,
        cause: CheckpointCause,
    ) -> Result<(), Stopped> {
        room.checkpoint(cause, &standing);
        self.course = Match::at(standing, room.setup.seed).ok_or(Stopped)?;
        self.publish(room, self.teller().opening())
    }

    /// Sees to whatever has broken off a question.
    fn take_up_changes(&mut self, room: &mut Room) -> Result<(), Stopped> {
        let mut standing = self.course.standing.clone();
        if room.has_stopped() {
            Err(Stopped)
        } else if let Some(length) = self.rewinds_to.take() {
            standing.moves.truncate(length);
            room.announce(text!(
                "The last move has been taken back.",
                "已撤回上一步。"
            ));
            self.go_to(room, standing, CheckpointCause::Rewind)
        } else {
            let program = room.take_reload().ok_or(Stopped)?;
            self.player.rules = program.book.content.house_rules;
            let line = text!(
                "Reloaded: the house rules apply from now on.",
                "已重新加载：本桌规则即刻生效。"
            );
            room.adopt(&program, program.clone(), vec![line]);
            self.go_to(room, standing, CheckpointCause::Reload)
        }
    }

    /// Each decision has a stream of its own, so that neither a hint nor a resume changes what bots do.
    fn choose(&mut self, bot: BotKind) -> RecordedMove {
        let Match {
            deal,
            standing,
            moves,
            ..
        } = &self.course;
        let mut random = Random::new(
            self.bot_seed,
            (standing.stream() + 1) << 16 | moves.len() as u64,
        );
        if deal.is_running() {
            self.player.choose(bot, &deal.sight(), &mut random).into()
        } else {
            RecordedMove::Ready
        }
    }
}

impl Asking for Host {
    type Answer = RecordedMove;

    fn seats(&self) -> Vec<Seat> {
        let deal = &self.course.deal;
        if deal.is_running() {
            vec![deal.public.turn]
        } else {
            Seat::first(PLAYERS).collect()
        }
    }

    fn question(&mut self, at: usize) -> Question {
        Question {
            seat: self.seats()[at],
            ..self.posed().question()
        }
    }

    fn next(&mut self, _: usize, selection: &Selection) -> Result<Next, Text> {
        Ok(self.posed().next(selection))
    }

    fn judge(&mut self, _: usize, reply: Reply) -> Result<RecordedMove, Text> {
        self.posed().judge(reply)
    }

    fn bot(&mut self, at: usize) -> RecordedMove {
        let bot = BotKind::round_the_table(&self.options.bots, self.bot_seed)
            .nth(self.seats()[at].index());
        self.choose(bot.unwrap_or_default())
    }

    fn hint(&mut self, _: usize) -> Option<Selection> {
        let given = self.choose(BotKind::Basic);
        self.posed().selection(given)
    }

    fn accepts(&mut self, _: usize, given: &RecordedMove) -> bool {
        let deal = &self.course.deal;
        if deal.is_running() {
            given.in_deal(deal, &self.player.rules).is_some()
        } else {
            *given == RecordedMove::Ready
        }
    }

    fn is_rest_point(&self) -> bool {
        // A deal that has been scored keeps its score.
        self.course.deal.is_running()
    }

    fn attend(&mut self, room: &mut Room) -> Result<(), Stopped> {
        for (_, aid) in room.take_aids() {
            let last = self
                .course
                .moves
                .iter()
                .rposition(|(seat, _)| room.is_person(*seat));
            match (aid, last) {
                (Aid::Rewind, Some(_)) => self.rewinds_to = last,
                (Aid::Rewind, None) => room.tell_hosts(text!(
                    "This deal has no move to take back.",
                    "本局没有可撤回的操作。"
                )),
                _ => room.tell_hosts(text!(
                    "Dou Dizhu has only rewind and reload.",
                    "斗地主只有 rewind 和 reload。"
                )),
            }
        }
        if self.rewinds_to.is_some() || (room.has_reload() && self.is_rest_point()) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}
