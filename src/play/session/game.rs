//! What a game must offer in order to be played in a session.

use std::any::Any;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::play::record::{Checkpoint, NewCheckpoint, TableSetup};
use crate::protocol::{Aid, EventWithSecrets, Next, Question, Rule, Selection, ViewWithSecrets};

/// A kind of game, together with the content that it is played with.
pub trait LoadedGame: Any + Send + Sync {
    /// Changes whenever the content does.
    fn hash(&self) -> &str;

    /// The folders that the content came from.
    fn mods(&self) -> &[PathBuf];

    /// The values that were set on top of the files.
    fn sets(&self) -> &[String];

    /// Only [`RuleQuery::Named`] may fail.
    fn rules(&self, query: RuleQuery) -> Result<Vec<Rule>, Diagnostic>;

    /// Reads the same files again. The result may be played only if no problem is an error.
    fn reload(&self) -> (Arc<dyn LoadedGame>, Vec<Diagnostic>);

    fn start(&self, start: GameStart) -> Result<Box<dyn RunningGame>, Text>;

    /// A checkpoint's state without what a correction to the log would change.
    fn without_bookkeeping(&self, state: &Value) -> Value {
        state.clone()
    }
}

/// Which rule texts are wanted.
#[derive(Clone, Copy)]
pub enum RuleQuery<'a> {
    /// The catalogue.
    All,
    Keys(&'a [String]),
    /// An id or name as a person typed it.
    Named(&'a str),
}

pub struct GameStart<'a> {
    pub setup: &'a TableSetup,
    /// One that the game has given in [`Progress::Checkpoint`]. Without it, the game is dealt.
    pub checkpoint: Option<Checkpoint>,
    pub features: GameFeatures,
}

/// Work that a game does only if somebody wants it.
#[derive(Clone, Copy, Default)]
pub struct GameFeatures {
    /// Keep what design aids need, such as positions to rewind to.
    pub aids: bool,
    /// Give [`Progress::Trace`].
    pub trace: bool,
    /// Give [`Progress::PassedOver`], and end a frame there as at a question.
    pub hides_passes: bool,
    /// The people take turns at one screen, and so see who is asked.
    pub has_one_screen: bool,
}

/// A game in progress. The same answers must give the same progress, which is how a game is
/// resumed.
///
/// After [`Progress::Asking`], `at` is an index into its seats.
pub trait RunningGame {
    /// Plays on until there is something to report. Every answer that is needed must have been
    /// given.
    fn advance(&mut self) -> Progress;

    /// Called only for a person. Its places refer to the last frame's view.
    fn question(&mut self, at: usize) -> Question;

    /// What may be added to a selection, which comes from a client and may hold anything.
    fn next(&mut self, at: usize, selection: &Selection) -> Result<Next, Text>;

    /// What a bot would answer; `None` for declining.
    fn hint(&mut self, at: usize) -> Option<Selection>;

    /// Takes a person's answer, or says why it is illegal.
    fn answer(&mut self, at: usize, reply: Reply) -> Result<AcceptedAnswer, Text>;

    /// Lets the seat's bot answer, also for a person whose time has run out.
    fn answer_by_bot(&mut self, at: usize) -> AcceptedAnswer;

    /// Takes an answer that a record holds. `None` if it is no longer on offer.
    fn answer_from_record(&mut self, at: usize, stored: &Value) -> Option<AcceptedAnswer>;

    /// Changes which seats people play.
    fn set_people(&mut self, people: &[Seat]);

    /// The failures of scripts since the last call.
    fn take_faults(&mut self) -> Vec<Diagnostic>;

    /// Another game at the same open questions, or at the same end, with the same bots.
    fn copy(&self) -> Result<Box<dyn RunningGame>, Text>;

    /// Whether a reload or an aid could apply just now.
    fn is_at_rest(&self) -> bool;

    /// Takes a host's aid, which waits for [`RunningGame::apply_changes`]. An aid that names no
    /// seat is for `own_seat`. Returns any lines to tell the hosts.
    fn queue_aid(&mut self, aid: Aid, own_seat: Option<Seat>) -> Vec<Text>;

    /// Whether an aid that is waiting can apply just now.
    fn has_aid_due(&self) -> bool;

    /// Applies the waiting aids and any new content, and withdraws the open questions. Call it only
    /// if an aid is due or the game is at rest.
    fn apply_changes(&mut self, reload: Option<Arc<dyn LoadedGame>>) -> Result<(), Text>;

    /// Whether an aid could take the end of the game back.
    fn can_rewind_after_end(&self) -> bool;
}

/// What a game reports as it goes.
pub enum Progress {
    /// What has happened, and the table after it.
    Frame {
        events: Vec<EventWithSecrets>,
        view: Rc<ViewWithSecrets>,
    },
    /// Lines of the tree of events, for hosts.
    Trace(Vec<Text>),
    /// A state to resume from. It comes at each turn or deal, and after each reload or aid.
    Checkpoint(NewCheckpoint),
    /// No script is running, so that changes can apply.
    RestPoint,
    /// These seats are asked at once. They are in action order.
    Asking {
        seats: Vec<Seat>,
        manner: Manner,
    },
    /// This seat would be asked now, if it had anything to answer with. Others must not be able to
    /// tell this from a question that is declined.
    PassedOver(Seat),
    /// For everybody, and for the record.
    Announcement(Text),
    /// For hosts only.
    HostNote(Text),
    Reloaded(Reloaded),
    /// The new content can't be used in this game, for these reasons.
    ReloadRejected(Vec<Diagnostic>),
    Over,
}

/// New content has been taken up.
pub struct Reloaded {
    /// The hash of the content as its files have it.
    pub hash: String,
    /// That content, with any deleted definitions that the game still needs.
    pub in_play: Arc<dyn LoadedGame>,
    /// What it means for this game. Only hosts are told.
    pub details: Vec<Text>,
}

impl Reloaded {
    /// What those who aren't hosts are told.
    pub fn summary() -> Text {
        text!("The mods have been reloaded.", "扩展已重新加载。")
    }
}

/// How several seats are asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// Every seat answers, and everybody sees whom the table is waiting for.
    #[default]
    All,
    /// The first seat in order that doesn't decline wins. Nobody is told who is asked, and a room
    /// pauses even if nobody is.
    Window,
}

/// A person's answer, which may be illegal.
#[derive(Clone, Copy, Debug)]
pub enum Reply<'a> {
    Take(&'a Selection),
    Text(&'a str),
    Decline,
}

pub struct AcceptedAnswer {
    /// The answer as a record keeps it. It says what was chosen, and means nothing else anywhere.
    pub stored: Value,
    pub declines: bool,
    /// It came from an old record that gave only a position in a list, so that it may not be what
    /// the player chose.
    pub was_by_position: bool,
}
