//! A running `sgs play --plain`, typed at as a person would, and a small mod to play with.

use std::io::{PipeReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use tempfile::TempDir;

/// It only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);
pub const PROMPT: &str = "\n> ";

const PACK_TOML: &str = r#"
[pack]
id = "school"
version = "1"
api = 1
"#;

pub const SCHOOL_TOML: &str = r#"
[general.scholar]
name = { en = "Scholar", zh = "书生" }
hp = 4
gender = "male"
skills = ["study"]

[skill.study]
name = { en = "Study", zh = "苦读" }
text = "Draw cards."

[deck.quiet]
cards = ["80 x jink heart 2"]
"#;

const TABLE_FLAGS: &str =
    "--seed 1 --players 2 --mode free --deck quiet --generals soldier --general scholar";

/// A mod in which nothing can be played but the skill `study`.
pub struct StudyMod {
    folder: TempDir,
}

impl StudyMod {
    /// `study_body` is the Lua that the skill runs, with its player as `me`.
    pub fn new(study_body: &str) -> StudyMod {
        let study_mod = StudyMod {
            folder: TempDir::new().unwrap(),
        };
        study_mod.write("data/pack.toml", PACK_TOML);
        study_mod.write("data/school.toml", SCHOOL_TOML);
        study_mod.write_skill("study", study_body);
        study_mod
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// Writes an active skill, with `body` on the script's third line.
    pub fn write_skill(&self, id: &str, body: &str) {
        let script = format!(
            "sgs.skill(\"{id}\"):active({{\n  run = function(me)\n    {body}\n  end,\n}})\n"
        );
        self.write(&format!("scripts/{id}.lua"), &script);
    }

    /// Saves by renaming, as many editors do.
    pub fn write(&self, file: &str, text: &str) {
        let path = self.path(file);
        let temporary = self.path(".draft");
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&temporary, text).unwrap();
        std::fs::rename(temporary, path).unwrap();
    }

    pub fn remove(&self, file: &str) {
        std::fs::remove_file(self.path(file)).unwrap();
    }

    /// A game against one soldier, at its first play-phase question, with six cards in hand.
    pub fn play(&self, flags: &[&str]) -> PlainTable {
        let mut args: Vec<&str> = TABLE_FLAGS.split(' ').collect();
        args.extend(["--mod", self.folder.path().to_str().unwrap()]);
        args.extend(flags);
        let mut table = PlainTable::start(&args);
        table.wait_for("Your play phase");
        table
    }
}

pub struct PlainTable {
    child: Child,
    output: Receiver<Vec<u8>>,
    /// Output that has come, and that no call has returned yet.
    unread: Vec<u8>,
    _data_folder: TempDir,
}

impl PlainTable {
    /// Standard output and standard error are read as one, as on a terminal.
    pub fn start(args: &[&str]) -> PlainTable {
        let (reader, writer) = std::io::pipe().unwrap();
        let data_folder = TempDir::new().unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_sgs"))
            .args(["play", "--plain"])
            .args(args)
            .env("SGS_DATA_DIR", data_folder.path())
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE")
            .current_dir(std::env::temp_dir())
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        PlainTable {
            child,
            output: read_in_background(reader),
            unread: Vec::new(),
            _data_folder: data_folder,
        }
    }

    /// The output up to the next prompt, or to its end.
    pub fn wait_for_prompt(&mut self) -> String {
        self.wait_for("")
    }

    /// The output up to the first prompt after `words`, or to its end. It fails if they never come.
    pub fn wait_for(&mut self, words: &str) -> String {
        loop {
            let text = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some(end) = end_of_prompt_after(&text, words) {
                self.unread.drain(..end);
                return text[..end].into();
            }
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(RecvTimeoutError::Disconnected) if text.contains(words) => {
                    self.unread.clear();
                    return text;
                }
                Err(_) => panic!("no prompt after {words:?} in:\n{text}"),
            }
        }
    }

    pub fn type_line(&mut self, line: &str) {
        let input = self.child.stdin.as_mut().unwrap();
        writeln!(input, "{line}").unwrap();
    }

    /// Types a line, and returns the output up to the prompt that follows `expected_words`.
    pub fn send(&mut self, line: &str, expected_words: &str) -> String {
        self.type_line(line);
        self.wait_for(expected_words)
    }

    /// Ends the input and returns the exit status.
    pub fn finish(&mut self) -> Option<i32> {
        self.child.stdin = None;
        self.child.wait().unwrap().code()
    }
}

impl Drop for PlainTable {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A channel, unlike a pipe, can be read with a timeout.
fn read_in_background(mut reader: PipeReader) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length) = reader.read(&mut buffer)
            && length > 0
        {
            let _ = sender.send(buffer[..length].to_vec());
        }
    });
    receiver
}

fn end_of_prompt_after(text: &str, words: &str) -> Option<usize> {
    let words_start = text.find(words)?;
    let prompt_start = words_start + text[words_start..].find(PROMPT)?;
    Some(prompt_start + PROMPT.len())
}

/// The size of the hand in the last status line.
pub fn hand_size(output: &str) -> usize {
    let status = output.lines().rfind(|line| line.contains("Hand: "));
    status.expect(output).matches(['♠', '♥', '♣', '♦']).count()
}
