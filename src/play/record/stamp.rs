//! The `format` and `version` that begin every file that sgs keeps. No version may change what these two mean.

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
struct Found {
    format: String,
    version: u64,
}

#[derive(Serialize)]
struct Stamped<'a, T> {
    #[serde(flatten)]
    stamp: &'a FormatHeader,
    #[serde(flatten)]
    fields: &'a T,
}

impl FormatHeader {
    /// The object with this stamp before its own fields.
    pub fn on(&self, fields: &impl Serialize) -> serde_json::Value {
        json!(Stamped {
            stamp: self,
            fields
        })
    }

    /// Whether the first JSON value has this stamp or an older one. A newer one is an error, whatever stands beside
    /// it, and then the file at `path` must be left as it is.
    pub fn is_on(&self, path: &Path, contents: impl Read) -> Result<bool, Text> {
        let found = Found::deserialize(&mut serde_json::Deserializer::from_reader(BufReader::new(
            contents,
        )));
        let (
            shown,
            FormatHeader {
                format,
                version: known,
            },
        ) = (path.display(), self);
        match found.ok().filter(|found| found.format == *format) {
            Some(Found { version, .. }) if version > *known => Err(text!(
                "{shown} is from a newer sgs ({format} version {version}, and this one reads up to {known}): upgrade sgs",
                "{shown} 来自更新的 sgs（{format} 版本为 {version}，而本程序最高只支持 {known}）：请升级 sgs"
            )),
            found => Ok(found.is_some()),
        }
    }
}
