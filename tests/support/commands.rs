//! An empty folder to run `sgs` in, with a mod of its own if a test writes one.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The folder is deleted when this is dropped.
pub struct Sandbox(pub TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    /// Starts with a mod in `folder`, which has this TOML after its `[pack]` table and this script.
    pub fn with_mod(folder: &str, data: &str, script: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write(
            &format!("{folder}/data/pack.toml"),
            format!("[pack]\nid = \"trial\"\nversion = \"1\"\napi = 1\n{data}"),
        );
        sandbox.write(&format!("{folder}/scripts/skills.lua"), script);
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    /// The command `sgs LINE`, in English and with a data folder of its own. `line` is split as a
    /// shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("SGS_DATA_DIR", self.path(".data"))
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE");
        command
    }

    /// Returns the standard output and standard error of a run that must end with `status`.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "sgs {line}\n{stderr}");
        (stdout, stderr)
    }

    /// Runs the command with `--json`. It must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let (stdout, _) = self.run(&format!("{line} --json"), 0);
        serde_json::from_str(&stdout).unwrap()
    }

    /// Asserts that the command fails with this status and message, and prints no results.
    #[track_caller]
    pub fn assert_fails(&self, line: &str, status: i32, message: &str) {
        let (stdout, stderr) = self.run(line, status);
        assert_eq!(stdout, "", "sgs {line}\n{stderr}");
        assert!(stderr.contains(message), "sgs {line}\n{stderr}");
    }
}
