//! The messages themselves. Each is a JSON object with a `type`.

use serde::{Deserialize, Serialize};

use super::{
    Chat, Frame, Frames, GameInfo, Lobby, Next, Options, Question, QuestionId, Rule, Selection,
    VERSION, Viewpoint, Waiting,
};
use crate::base::{Seat, Text};

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    // For the table.
    /// Asks what may be added to a partial selection.
    Select {
        question: QuestionId,
        #[serde(flatten)]
        selection: Selection,
    },
    Answer {
        question: QuestionId,
        #[serde(flatten)]
        selection: Selection,
    },
    AnswerText {
        question: QuestionId,
        text: String,
    },
    Decline {
        question: QuestionId,
    },
    /// Asks what a bot would answer.
    Hint {
        question: QuestionId,
    },
    /// Asks for the rules of whatever has this id or name.
    LookUp {
        text: String,
    },
    Aid(Aid),
    /// Is answered with `pong` once everything sent before it has been dealt with.
    Ping,
    /// On a shared screen, the person that `hand_over` named is now looking.
    Ready,
    Replay {
        /// The table whose last finished game is wanted; the client's own if absent.
        code: Option<String>,
        #[serde(default)]
        viewpoint: Viewpoint,
        #[serde(default)]
        from: usize,
        count: Option<usize>,
    },

    // For a server.
    Hello {
        version: u32,
        name: Option<String>,
        password: Option<String>,
    },
    Catalogue {
        game: String,
    },
    Create {
        game: String,
        #[serde(default)]
        #[cfg_attr(test, ts(type = "Options"))]
        options: Options,
        /// For each question. 0 is no limit, and absent is the server's default.
        time_limit_ms: Option<u64>,
        /// The pause after each action. 0 is none, and absent is the server's default.
        pace_ms: Option<u64>,
    },
    Join {
        code: String,
        seat: Option<Seat>,
    },
    Return {
        code: String,
        token: String,
    },
    Spectate {
        code: String,
    },
    /// Changes to a free seat, before the first game.
    Sit {
        seat: Seat,
    },
    FillBots,
    /// Begins the first game, or the next.
    Start,
    Chat {
        text: String,
    },
    Leave,
}

/// What the host of a table with design aids may ask for. Without a seat it is for the sender's
/// own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields = nullable))]
#[serde(tag = "aid", rename_all = "snake_case")]
pub enum Aid {
    Rewind,
    Reload,
    /// A card or a skill, as a person would type it.
    Give {
        seat: Option<Seat>,
        what: String,
    },
    Hp {
        seat: Option<Seat>,
        hp: i32,
    },
    /// Lists the notes, marks and armed effects of a seat, or without one of the whole table.
    Notes {
        seat: Option<Seat>,
    },
    /// Clears those of them that have this name, or without one all.
    Forget {
        seat: Option<Seat>,
        name: Option<String>,
    },
}

/// What a table or a server sends to a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    // From the table.
    /// The first message on taking a seat or beginning to watch: forget any earlier game.
    Attached {
        seat: Option<Seat>,
        /// Whether design aids may be used.
        aids: bool,
    },
    /// Rules that the next messages mention. They replace any with the same keys.
    Rules {
        rules: Vec<Rule>,
    },
    Update {
        /// The events are the recent log, to be shown without animation.
        #[serde(default)]
        recap: bool,
        #[serde(flatten)]
        frame: Box<Frame>,
    },
    Question(Box<Question>),
    Next {
        question: QuestionId,
        selection: Selection,
        #[serde(flatten)]
        next: Next,
    },
    Hint {
        question: QuestionId,
        /// Absent if a bot would decline.
        selection: Option<Selection>,
    },
    Closed {
        question: QuestionId,
        reason: Closing,
    },
    Waiting(Waiting),
    Found {
        rules: Vec<Rule>,
    },
    News(News),
    /// Lines of the tree of events, for the host of a table that is traced. They show hidden cards.
    Trace {
        lines: Vec<Text>,
    },
    /// On a shared screen: hide everything, and send `ready` once this seat's person is looking.
    HandOver {
        seat: Seat,
    },
    Frames(Box<Frames>),
    Refused(Refusal),
    Pong,
    /// The table has stopped, and nothing more will come from it.
    Ended {
        error: Option<Text>,
    },

    // From a server.
    Welcome {
        version: u32,
        games: Vec<GameInfo>,
    },
    Catalogue {
        game: String,
        rules: Vec<Rule>,
    },
    /// The client is at a table, with a seat or as a spectator.
    Joined {
        code: String,
        seat: Option<Seat>,
        /// The secret for `return`.
        token: Option<String>,
    },
    /// The answer to `sit`. The token stays the same.
    Seated {
        seat: Seat,
    },
    Lobby(Box<Lobby>),
    Chat(Chat),
    Left,
}

/// Why a question is no longer open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Closing {
    Answered,
    /// A bot has answered.
    Timeout,
    /// It no longer needs an answer.
    #[serde(other)]
    Withdrawn,
}

/// Why a message was refused, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RefusalCode {
    /// Not JSON, or no message of this protocol.
    Malformed,
    Version,
    Password,
    /// No such table, game, record or rule.
    NotFound,
    Token,
    Full,
    /// Options, a name or a line of chat that can't be used.
    Invalid,
    /// Too large, too fast or too many.
    Limit,
    /// That question is not open.
    Late,
    /// The rules don't allow that answer; the question stays open.
    Illegal,
    /// Not something that this client may do, or not now.
    #[serde(other)]
    NotAllowed,
}

/// The reply to a message that had no effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub code: RefusalCode,
    pub message: Text,
    #[serde(default)]
    pub help: Vec<Text>,
    pub question: Option<QuestionId>,
}

impl Refusal {
    pub fn new(code: RefusalCode, message: Text) -> Refusal {
        Refusal {
            code,
            message,
            help: Vec::new(),
            question: None,
        }
    }
}

impl From<Refusal> for ServerMessage {
    fn from(refusal: Refusal) -> ServerMessage {
        ServerMessage::Refused(refusal)
    }
}

/// All that a `hello` of any version is sure to hold.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Greeting {
    Hello { version: u64 },
}

/// A parser's error may quote the input, so a refusal repeats only this many characters of it.
const LONGEST_PARSE_ERROR: usize = 400;

impl ClientMessage {
    /// A `hello` of another version is refused as that, whatever else it holds.
    pub fn parse(json: &str) -> Result<ClientMessage, Refusal> {
        if let Ok(Greeting::Hello { version }) = serde_json::from_str(json)
            && version != u64::from(VERSION)
        {
            return Err(wrong_version(version));
        }
        serde_json::from_str(json).map_err(|error| malformed(&error))
    }
}

fn wrong_version(version: u64) -> Refusal {
    let Text { en, zh } = if version > u64::from(VERSION) {
        text!("newer", "更新")
    } else {
        text!("older", "更旧")
    };
    let message = text!(
        "The client is {en} than the server: it speaks version {version} of the protocol, not {VERSION}.",
        "客户端比服务器{zh}：它使用第 {version} 版协议，而不是第 {VERSION} 版。"
    );
    Refusal::new(RefusalCode::Version, message)
}

fn malformed(error: &serde_json::Error) -> Refusal {
    let error: String = error
        .to_string()
        .chars()
        .take(LONGEST_PARSE_ERROR)
        .collect();
    let message = text!("That is not a message: {error}", "无法识别的消息：{error}");
    Refusal::new(RefusalCode::Malformed, message)
}

/// What a piece of [`News`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NewsKind {
    /// New content is in play.
    Reloaded,
    /// For the host: the files are sound, and hold what is already in play.
    Unchanged,
    /// For the host: something is wrong with an edited file or with the record.
    Problem,
    /// For the host: a script has failed in this game.
    Fault,
    #[serde(other)]
    Note,
}

/// Something that happened at the table but outside the game, such as a reload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    pub kind: NewsKind,
    pub lines: Vec<Text>,
    pub problem: Option<Box<Problem>>,
}

impl News {
    pub fn note(line: Text) -> News {
        News {
            kind: NewsKind::Note,
            lines: vec![line],
            problem: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

/// Where the problem that some news reports is, and its details.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub severity: Severity,
    pub path: Option<String>,
    pub line: Option<usize>,
    /// All of it with the source line, for a fixed-width font.
    pub report: Text,
}
