//! Where a game stands: its stage, the turn in progress, and how it ended.

use super::EventId;
use crate::base::{Keyword, MAX_SEATS, Name, Seat, Seats};

keywords! {
    pub enum Phase {
        Start = "start" "准备阶段",
        Judge = "judge" "判定阶段",
        Draw = "draw" "摸牌阶段",
        Play = "play" "出牌阶段",
        Discard = "discard" "弃牌阶段",
        Finish = "finish" "结束阶段",
    }
}

/// What happens next at a rest point, where no script is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Setup {
        opening: Opening,
    },
    /// A prepared table, on which `turn.player`'s turn begins at this phase.
    Prepared(Phase),
    BetweenTurns,
    BetweenPhases,
    /// The play-phase question.
    Playing,
}

/// How a game's bids and drafts are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The players pick their generals.
    Chosen,
    /// Generals are picked at random. Every other question is asked.
    Random,
    /// They are left out, and whoever has no general is dealt one.
    Skipped,
}

/// A phase that the turn has yet to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedPhase {
    pub phase: Phase,
    pub extra: bool,
    pub skipped: bool,
    /// It has no `phase_changing`, and skills that skip a phase pass over it.
    pub unskippable: bool,
    /// If it is added at `turn_start`, other players' triggers of that timing wait for it.
    pub at_once: bool,
}

/// The place in the order of triggers from which a timing goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PausedTiming {
    pub priority: i16,
    /// In action order.
    pub position: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    pub player: Seat,
    /// False between turns, and from the moment at which its player dies.
    pub running: bool,
    pub event: Option<EventId>,
    /// The phases still to come, next first.
    pub plan: Vec<PlannedPhase>,
    /// What is left of `turn_start`, while it waits for phases that are played at once.
    pub paused_start: Option<PausedTiming>,
    pub phases_entered: u32,
    pub phase: Option<Phase>,
    pub phase_event: Option<EventId>,
    /// The rest of the phase's body is left out.
    pub phase_over: bool,
    /// Actions taken in this play phase.
    pub actions: u32,
    /// Conversions tried in vain in this play phase.
    pub failed_conversions: Vec<Name>,
}

impl Turn {
    pub fn new(player: Seat, first: Phase) -> Turn {
        let phases = Phase::ALL[first as usize..].iter();
        let plan = phases
            .map(|&phase| PlannedPhase {
                phase,
                extra: false,
                skipped: false,
                unskippable: false,
                at_once: false,
            })
            .collect();
        Turn {
            player,
            running: true,
            plan,
            ..Turn::default()
        }
    }

    pub fn has_phase_at_once(&self) -> bool {
        self.plan.iter().any(|planned| planned.at_once)
    }
}

keywords! {
    /// Why a game ended.
    pub enum Ending {
        Victory = "victory" "分出胜负",
        NoWinner = "no_winner" "无人获胜",
        OutOfCards = "out_of_cards" "牌堆耗尽",
        TooLong = "too_long" "达到局长上限",
        ModeFault = "mode_fault" "模式脚本出错",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// Empty in a draw.
    pub winners: Seats,
    /// Indexed by seat, if somebody has won and the mode keeps a score.
    pub scores: Option<[i32; MAX_SEATS]>,
}
