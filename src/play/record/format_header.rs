//! The `format` and `version` that begin every file that sgs keeps. No version may change what
//! these two mean.

use std::io::{BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::Text;

/// A kind of file, and the version of it that is written.
#[derive(Serialize)]
pub struct FormatHeader {
    pub format: &'static str,
    pub version: u64,
}

#[derive(Deserialize)]
struct FoundHeader {
    format: String,
    version: u64,
}

#[derive(Serialize)]
struct WithHeader<'a, T> {
    #[serde(flatten)]
    header: &'a FormatHeader,
    #[serde(flatten)]
    fields: &'a T,
}

impl FormatHeader {
    /// An object with this header before its own fields.
    pub fn added_to(&self, fields: &impl Serialize) -> serde_json::Value {
        json!(WithHeader {
            header: self,
            fields
        })
    }

    /// Whether the first JSON value has this format. See [`FormatHeader::version_of`] for the
    /// error.
    pub fn begins(&self, path: &Path, contents: impl Read) -> Result<bool, Text> {
        Ok(self.version_of(path, contents)?.is_some())
    }

    /// The version of the first JSON value, if it has this format. A newer one is an error,
    /// whatever stands beside it, and then the file at `path` must be left as it is.
    pub fn version_of(&self, path: &Path, contents: impl Read) -> Result<Option<u64>, Text> {
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(contents));
        match FoundHeader::deserialize(&mut json) {
            Ok(found) if found.format == self.format => {
                self.refuse_newer(path, found.version)?;
                Ok(Some(found.version))
            }
            _ => Ok(None),
        }
    }

    pub fn refuse_newer(&self, path: &Path, version: u64) -> Result<(), Text> {
        let FormatHeader {
            format,
            version: known,
        } = self;
        if version <= *known {
            return Ok(());
        }
        let shown = path.display();
        Err(text!(
            "{shown} is from a newer sgs ({format} version {version}, and this one reads up to {known}): upgrade sgs",
            "{shown} 来自更新的 sgs（{format} 版本为 {version}，而本程序最高只支持 {known}）：请升级 sgs"
        ))
    }
}
