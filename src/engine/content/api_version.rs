//! Refuses a pack that is written for a newer version of the modding API.
//!
//! Every version keeps the `api` key where it is, so it can be read when nothing else in the mod
//! can.

use std::sync::Arc;

use super::{API_VERSION, Node};
use crate::base::source::{Diagnostic, Location, SourceFile};

pub(super) fn check_api_version(manifest: &Arc<SourceFile>) -> Result<(), Diagnostic> {
    let Some((api, location)) = declared_version(manifest) else {
        return Ok(());
    };
    if api <= API_VERSION {
        return Ok(());
    }
    let message = text!(
        "this pack is for a newer sgs: it needs api {api}, and this sgs has api {API_VERSION}",
        "此扩展包需要更新的 sgs：它需要 api {api}，而当前 sgs 的 api 为 {API_VERSION}"
    );
    let help = text!("update sgs", "请升级 sgs");
    Err(Diagnostic::error(message).help(help).at(location))
}

fn declared_version(manifest: &Arc<SourceFile>) -> Option<(i64, Location)> {
    let document = Node::parse_unchecked(manifest);
    if let Some(node) = document.get("pack").and_then(|header| header.get("api")) {
        return Some((node.as_integer()?, node.location.clone()));
    }
    // Syntax that the parser doesn't know can hide the whole table from it.
    for (index, line) in manifest.text.lines().enumerate() {
        if let Some(api) = version_in_line(line) {
            return Some((api, Location::of_line(manifest, index + 1)));
        }
    }
    None
}

/// Reads a line such as `api = 2  # a comment`.
fn version_in_line(line: &str) -> Option<i64> {
    let before_comment = line.split('#').next()?;
    let (key, value) = before_comment.split_once('=')?;
    if key.trim() != "api" {
        return None;
    }
    value.trim().parse().ok()
}
