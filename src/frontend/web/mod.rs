//! The browser client's files, which are part of the binary. `docs/browser.md` is its manual.

use std::path::Path;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::base::Name;
use crate::engine::content::Content;

static CLIENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/frontend/web/client");

/// Only this server's own files: no inline script or style, no other host, and no string that becomes markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
    trusted-types 'none'";

const MEDIA_TYPES: [(&str, &str); 4] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("svg", "image/svg+xml"),
];

pub fn page() -> Response {
    file("index.html")
}

/// One of the files under `/client/`.
pub fn file(path: &str) -> Response {
    let media_type = MEDIA_TYPES
        .iter()
        .find(|(ending, _)| Path::new(path).extension() == Some(ending.as_ref()));
    respond(
        media_type
            .zip(CLIENT.get_file(path))
            .map(|((_, media_type), file)| (*media_type, file.contents())),
    )
}

/// The picture of the general with this full id. It reads a file, so it may block.
pub fn image(content: &Content, general: &str) -> Response {
    let is_named = |id: &Name| id.as_str() == general;
    let image = content
        .generals
        .iter()
        .find(|(id, _)| is_named(id))
        .and_then(|(_, general)| general.image.as_ref());
    respond(image.and_then(|image| Some((image.media_type, image.read()?))))
}

fn respond(found: Option<(&'static str, impl IntoResponse)>) -> Response {
    let Some((media_type, body)) = found else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, body).into_response()
}
