//! The browser client's files, which are part of the binary. `docs/browser.md` is its manual.

#[cfg(test)]
mod protocol_types;

use std::path::Path;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::engine::content::Content;

static CLIENT_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/frontend/web/client");

/// Allows only this server's own files: no inline script or style, no other host, and no string
/// that becomes markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

pub fn page() -> Response {
    file("index.html")
}

/// One of the files under `/client/`.
pub fn file(path: &str) -> Response {
    if let Some(media_type) = media_type_of(path)
        && let Some(file) = CLIENT_FILES.get_file(path)
    {
        respond(media_type, file.contents())
    } else {
        StatusCode::NOT_FOUND.into_response()
    }
}

/// Files of any other kind are not served.
fn media_type_of(path: &str) -> Option<&'static str> {
    match Path::new(path).extension()?.to_str()? {
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

/// The picture of the general with this full id. It reads a file, so it may block.
pub fn image(content: &Content, general_id: &str) -> Response {
    // Ids are compared as text, because making a `Name` of a client's text would keep it for good.
    let found = content
        .generals
        .iter()
        .find(|(id, _)| id.as_str() == general_id);
    if let Some((_, general)) = found
        && let Some(image) = &general.image
        && let Some(bytes) = image.read()
    {
        respond(image.media_type, bytes)
    } else {
        StatusCode::NOT_FOUND.into_response()
    }
}

fn respond(media_type: &'static str, body: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, body).into_response()
}
