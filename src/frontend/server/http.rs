//! Accepting connections, and the HTTP requests that come before a WebSocket.

use std::io;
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
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

use super::secret::is_code;
use super::state::Server;
use super::websocket;
use crate::frontend::web;

/// How often the server looks for tables that nobody uses.
const IDLE_CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// Sockets beyond the limit on connections, for pages and for telling clients that the server is
/// full.
const SPARE_SOCKETS: usize = 64;
/// Accepting can fail for a reason that passes, such as too many open files.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);
/// The time for all the requests of a socket that doesn't become a WebSocket.
const MAX_HTTP_TIME: Duration = Duration::from_secs(60);
const MAX_REQUEST_HEAD_BYTES: usize = 32 * 1024;
/// A message up to this size is read, so that it can be refused without closing the connection.
const MAX_READ_BYTES: usize = 128 * 1024;
/// The two buffers are small because the library's own would take 256 kB for each connection.
const READ_BUFFER_BYTES: usize = 1024;
const WRITE_BUFFER_BYTES: usize = 16 * 1024;
/// A request that has one of these has come through a proxy, and so from anywhere.
const PROXY_HEADERS: [&str; 3] = ["forwarded", "x-forwarded-for", "x-real-ip"];

const FORBIDDEN_BODY: &str = "This server doesn't answer under that name, or to that site. \
    Its operator can allow one with --origin.\n\
    服务器不接受这个域名或来自这个网站的请求。管理员可以用 --origin 允许。\n";

/// What a request's handler needs to know about the socket that it came on.
#[derive(Clone)]
struct Peer {
    is_loopback: bool,
    /// The socket counts towards the limit until every copy of this is dropped.
    socket_permit: Arc<OwnedSemaphorePermit>,
}

impl Server {
    /// Serves until the runtime is dropped.
    pub fn listen(self: &Arc<Server>, listener: std::net::TcpListener) -> io::Result<Runtime> {
        let runtime = runtime::Builder::new_multi_thread().enable_all().build()?;
        // A listener can only be handed to tokio from inside a runtime.
        let _runtime_guard = runtime.enter();
        listener.set_nonblocking(true)?;
        let policy = OriginPolicy {
            allowed_origins: self.settings().origins.clone(),
            listens_on_loopback: listener.local_addr()?.ip().is_loopback(),
        };
        let listener = TcpListener::from_std(listener)?;
        runtime.spawn(keep_accepting(self.clone(), listener, policy));
        runtime.spawn(keep_removing_idle_tables(self.clone()));
        Ok(runtime)
    }
}

async fn keep_removing_idle_tables(server: Arc<Server>) {
    loop {
        sleep(IDLE_CHECK_INTERVAL).await;
        server.tables.remove_idle();
    }
}

async fn keep_accepting(server: Arc<Server>, listener: TcpListener, policy: OriginPolicy) {
    let settings = server.settings();
    let socket_permits = Arc::new(Semaphore::new(settings.max_connections + SPARE_SOCKETS));
    let router = router(server.clone(), policy);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(settings.hello_time)
        .max_buf_size(MAX_REQUEST_HEAD_BYTES);

    while let Ok(permit) = socket_permits.clone().acquire_owned().await {
        let Ok((stream, address)) = listener.accept().await else {
            sleep(ACCEPT_RETRY_DELAY).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let peer = Peer {
            is_loopback: address.ip().to_canonical().is_loopback(),
            socket_permit: Arc::new(permit),
        };
        let service = TowerToHyperService::new(router.clone().layer(Extension(peer)));
        let connection = http
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(timeout(MAX_HTTP_TIME, connection));
    }
}

fn router(server: Arc<Server>, policy: OriginPolicy) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/{code}", get(page))
        .route("/ws", get(upgrade_to_websocket))
        .route("/client/{*path}", get(client_file))
        .route("/images/{general}", get(image))
        .layer(from_fn_with_state(Arc::new(policy), refuse_other_sites))
        .with_state(server)
}

/// Keeps the pages of other sites from using the server through a visitor's browser.
struct OriginPolicy {
    allowed_origins: Vec<String>,
    listens_on_loopback: bool,
}

impl OriginPolicy {
    /// Another site's page gives itself away by its `Origin` or, if it has pointed its own name at
    /// loopback (DNS rebinding), by its `Host`.
    fn allows(&self, headers: &HeaderMap) -> bool {
        let host = host_of(headers);
        if self.listens_on_loopback && !self.is_known_host(host) {
            return false;
        }
        let Some(origin) = headers.get(header::ORIGIN) else {
            return true;
        };
        let origin = origin.to_str().unwrap_or_default();
        origin_has_host(origin, host) || self.is_allowed_origin(origin)
    }

    fn is_known_host(&self, host: &str) -> bool {
        let mut origins = self.allowed_origins.iter();
        is_loopback_host(host) || origins.any(|origin| origin_has_host(origin, host))
    }

    fn is_allowed_origin(&self, origin: &str) -> bool {
        let mut origins = self.allowed_origins.iter();
        origins.any(|allowed| allowed.eq_ignore_ascii_case(origin))
    }
}

/// The `Host` header, or an empty string if it is missing or not text.
fn host_of(headers: &HeaderMap) -> &str {
    match headers.get(header::HOST) {
        Some(host) => host.to_str().unwrap_or_default(),
        None => "",
    }
}

fn origin_has_host(origin: &str, host: &str) -> bool {
    match origin.split_once("://") {
        Some((_scheme, origin_host)) => origin_host.eq_ignore_ascii_case(host),
        None => false,
    }
}

fn is_loopback_host(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else {
        return false;
    };
    // An IPv6 address is written in brackets.
    let name = authority.host().trim_matches(['[', ']']);
    match name.parse::<IpAddr>() {
        Ok(address) => address.is_loopback(),
        Err(_) => name.eq_ignore_ascii_case("localhost"),
    }
}

async fn refuse_other_sites(
    State(policy): State<Arc<OriginPolicy>>,
    request: Request,
    next: Next,
) -> Response {
    if policy.allows(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, FORBIDDEN_BODY).into_response()
    }
}

/// The same page serves the root and every table's code.
async fn page(request: Request) -> Response {
    let code = request.uri().path().trim_start_matches('/').to_uppercase();
    if code.is_empty() || is_code(&code) {
        web::page()
    } else {
        StatusCode::NOT_FOUND.into_response()
    }
}

async fn client_file(Path(path): Path<String>) -> Response {
    web::file(&path)
}

async fn image(State(server): State<Arc<Server>>, Path(general): Path<String>) -> Response {
    let task = tokio::task::spawn_blocking(move || {
        let offered_games = server.context.offered_games();
        web::image(&offered_games.program.book.content, &general)
    });
    match task.await {
        Ok(response) => response,
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn upgrade_to_websocket(
    State(server): State<Arc<Server>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let is_proxied = PROXY_HEADERS.iter().any(|name| headers.contains_key(*name));
    let is_local = peer.is_loopback && is_loopback_host(host_of(&headers)) && !is_proxied;
    upgrade
        .max_message_size(MAX_READ_BYTES)
        .max_frame_size(MAX_READ_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .on_upgrade(move |socket| async move {
            let _socket_permit = peer.socket_permit;
            websocket::serve(server, socket, is_local).await;
        })
}
