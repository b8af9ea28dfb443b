//! Accepting connections, and the requests that come before a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Server, session};
use crate::frontend::web;

/// Sockets beyond the limit on connections, for pages and for telling clients that the server is full.
const SPARE_SOCKETS: usize = 64;
/// For all the requests of a socket that doesn't become a WebSocket.
const REQUEST_TIME: Duration = Duration::from_secs(60);
const MAX_HEAD: usize = 32 << 10;
/// A message up to this size is read, so that it can be refused without closing the connection.
const MAX_READ: usize = 128 << 10;
/// The library's own buffers would take 256 kB for each connection.
const READ_BUFFER: usize = 1 << 10;
const WRITE_BUFFER: usize = 16 << 10;
const PROXY_HEADERS: [&str; 3] = ["forwarded", "x-forwarded-for", "x-real-ip"];

#[derive(Clone)]
struct Peer {
    is_loopback: bool,
    socket: Arc<OwnedSemaphorePermit>,
}

/// A private server is one that listens on loopback.
pub async fn accept(server: Arc<Server>, listener: TcpListener, is_private: bool) {
    let sockets = Arc::new(Semaphore::new(
        server.settings.max_connections + SPARE_SOCKETS,
    ));
    let routes = Router::new()
        .route("/", get(page))
        .route("/{code}", get(page))
        .route("/ws", get(upgrade));
    let routes = routes
        .route("/client/{*path}", get(client_file))
        .route("/images/{general}", get(image));
    let routes = routes
        .layer(from_fn_with_state((server.clone(), is_private), guard))
        .with_state(server.clone());
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(server.settings.hello_time)
        .max_buf_size(MAX_HEAD);
    while let Ok(socket) = sockets.clone().acquire_owned().await {
        let Ok((stream, address)) = listener.accept().await else {
            // Such as when no file can be opened, which passes.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        stream.set_nodelay(true).ok();
        let peer = Peer {
            is_loopback: address.ip().to_canonical().is_loopback(),
            socket: socket.into(),
        };
        let service = TowerToHyperService::new(routes.clone().layer(Extension(peer)));
        let requests = http
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(tokio::time::timeout(REQUEST_TIME, requests));
    }
}

async fn guard(
    State((server, is_private)): State<(Arc<Server>, bool)>,
    request: Request,
    next: Next,
) -> Response {
    if is_welcome(request.headers(), &server.settings.origins, is_private) {
        return next.run(request).await;
    }
    let why = "This server doesn't answer under that name, or to that site. Its operator can allow one with --origin.\n\
               服务器不接受这个域名或来自这个网站的请求。管理员可以用 --origin 允许。\n";
    (StatusCode::FORBIDDEN, why).into_response()
}

/// Another site's page gives itself away by its `Origin` or, if it has pointed its name at loopback, by its `Host`.
fn is_welcome(headers: &HeaderMap, origins: &[String], is_private: bool) -> bool {
    let read = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = read(header::HOST).unwrap_or_default();
    let is_own = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(_, name)| name.eq_ignore_ascii_case(host))
    };
    let is_listed = |origin: &str| {
        origins
            .iter()
            .any(|listed| listed.eq_ignore_ascii_case(origin))
    };
    let knows_host =
        !is_private || names_loopback(host) || origins.iter().any(|origin| is_own(origin));
    knows_host && read(header::ORIGIN).is_none_or(|origin| is_own(origin) || is_listed(origin))
}

fn names_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else {
        return false;
    };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost")
        || name
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

async fn page(request: Request) -> Response {
    let code = request.uri().path().trim_start_matches('/').to_uppercase();
    if code.is_empty() || super::secret::is_code(&code) {
        web::page()
    } else {
        StatusCode::NOT_FOUND.into_response()
    }
}

async fn client_file(Path(path): Path<String>) -> Response {
    web::file(&path)
}

async fn image(State(server): State<Arc<Server>>, Path(general): Path<String>) -> Response {
    let read = move || web::image(&server.menu().program.book.content, &general);
    tokio::task::spawn_blocking(read)
        .await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

async fn upgrade(
    State(server): State<Arc<Server>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let host = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok())
        .unwrap_or_default();
    let is_proxied = PROXY_HEADERS.iter().any(|name| headers.contains_key(*name));
    let is_local = peer.is_loopback && names_loopback(host) && !is_proxied;
    let upgrade = upgrade.max_message_size(MAX_READ).max_frame_size(MAX_READ);
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .on_upgrade(move |socket| async move {
            session::run(server, socket, is_local).await;
            drop(peer.socket);
        })
}
