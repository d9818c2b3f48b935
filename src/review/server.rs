//! HTTP, for one teacher on one computer.
//!
//! Any site that the teacher has open can send requests to this port. So each must have the secret in
//! its path, name this very host, and come from no other site's page.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rand::TryRng;

use super::desk::{Desk, Reply};
use super::form::Form;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::{MIB, STACK_BYTES};
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::Cancellation;

/// A decision on a group of a thousand takes a fifth of this.
const MAX_BODY_BYTES: usize = MIB;
/// How often the server looks whether it has been asked to stop.
const TICK: Duration = Duration::from_millis(100);

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
         form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Server {
    listener: TcpListener,
    door: Door,
}

/// Who may come in.
struct Door {
    port: u16,
    secret: String,
}

struct Shared {
    door: Door,
    /// One request at a time.
    desk: Mutex<Desk>,
}

impl Server {
    /// Listens on the loopback interface. Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Server> {
        let refuse = |cause: io::Error| {
            let why = if cause.kind() == io::ErrorKind::AddrInUse {
                "è già occupata".into()
            } else {
                io_cause(&cause)
            };
            Diagnostic::usage(format!("non riesco ad aprire la porta {port}: {why}"))
                .help("senza `--porta` ne scelgo io una libera")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
        listener.set_nonblocking(true).map_err(refuse)?;
        let mut secret = [0; 16];
        let drawn = rand::rngs::SysRng.try_fill_bytes(&mut secret);
        drawn.map_err(|_| {
            Diagnostic::usage("il sistema non mi dà i numeri casuali per proteggere la pagina")
        })?;
        let secret = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Server { door: Door { port: listener.local_addr().map_err(refuse)?.port(), secret }, listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.door.port, self.door.secret)
    }

    /// Answers until `cancellation` is raised. A request that is under way is finished first.
    pub fn serve(self, desk: Desk, cancellation: &Cancellation) -> Result<()> {
        let shared = Arc::new(Shared { door: self.door, desk: Mutex::new(desk) });
        let serve = async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(
                axum::serve(listener, Router::new().fallback(answer).with_state(shared)).into_future(),
            );
            while !cancellation.is_requested() {
                tokio::time::sleep(TICK).await;
            }
            Ok(())
        };
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build();
        let served = runtime.and_then(|runtime| runtime.block_on(serve));
        served.map_err(|cause| {
            Diagnostic::usage(format!("non riesco ad avviare la pagina: {}", io_cause(&cause)))
        })
    }
}

impl Door {
    /// The part of the path after the secret, for a request that may come in.
    fn admit<'a>(&self, request: &'a Parts) -> Option<&'a str> {
        let header = |name: &str| request.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
        };
        let host = header("host").filter(|host| is_ours(host))?;
        let is_same_origin = match header("origin") {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method == Method::GET,
        };
        let is_from_our_page =
            header("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site));
        let (secret, rest) = request.uri.path().strip_prefix('/')?.split_once('/')?;
        (is_same_origin && is_from_our_page && self.is_secret(secret)).then_some(rest)
    }

    /// It takes as long whichever byte is wrong.
    fn is_secret(&self, given: &str) -> bool {
        let difference =
            given.bytes().zip(self.secret.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
        given.len() == self.secret.len() && difference == 0
    }
}

async fn answer(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let reply = reply_to(request, shared).await;
    let kind = [(header::CONTENT_TYPE, format!("{}; charset=utf-8", reply.media_type))];
    (reply.status, HEADERS, kind, reply.body).into_response()
}

async fn reply_to(request: Request, shared: Arc<Shared>) -> Reply {
    let (request, body) = request.into_parts();
    let Some(path) = shared.door.admit(&request).map(String::from) else {
        return Reply::plain(
            StatusCode::FORBIDDEN,
            "Questo indirizzo non vale, o non vale più. Usa quello che `gioco rivedi` ha scritto nel terminale.",
        );
    };
    let Ok(body) = to_bytes(body, MAX_BODY_BYTES).await else {
        return Reply::plain(StatusCode::PAYLOAD_TOO_LARGE, "La richiesta è troppo grande.");
    };
    let work = move || {
        let mut desk = shared.desk.lock().unwrap_or_else(PoisonError::into_inner);
        match request.method {
            Method::GET => desk.show(&path, &Form::parse(request.uri.query().unwrap_or_default().as_bytes())),
            Method::POST => desk.act(&path, &Form::parse(&body)),
            _ => Reply::plain(StatusCode::METHOD_NOT_ALLOWED, "Questa richiesta non è prevista."),
        }
    };
    let failed = |_| Reply::plain(StatusCode::INTERNAL_SERVER_ERROR, "C'è stato un errore interno di gioco.");
    tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
}
