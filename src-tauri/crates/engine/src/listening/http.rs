//! The HTTP API of `upload` and `api` triggers, and for monitoring. `openapi.json` describes it.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{Path, RawQuery, State};
use axum::http::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, FORWARDED, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Json, Response};
use axum::routing::{get, post};
use filewright_base::{Code, Error, Result, Secrets};
use futures::StreamExt;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use ring::digest;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;
use uuid::Uuid;

use super::metrics;
use super::tls::Tls;
use super::visit::Visit;
use crate::catalog::Saved;
use crate::model::Trigger;
use crate::triggers::{announce, upload};
use crate::vault::token_secret_name;

const LONGEST_QUIET: Duration = Duration::from_secs(60);
const TIME_TO_ANSWER: Duration = Duration::from_secs(300);
const TIME_TO_PART: Duration = Duration::from_secs(2);
const MOST_JSON_BYTES: usize = 64 << 10;
/// The stored secret that lets other machines read the metrics.
const METRICS_TOKEN: &str = "metrics-token";

pub async fn serve(visit: &Arc<Visit>, stream: TcpStream, tls: Option<Arc<Tls>>) {
    let Some(tls) = tls else { return converse(visit, stream).await };
    if let Some(Ok(secured)) = visit.over.run_until_cancelled(tls.acceptor().accept(stream)).await {
        converse(visit, secured).await;
    }
}

async fn converse(visit: &Arc<Visit>, mut stream: impl AsyncRead + AsyncWrite + Unpin) {
    let routes = Router::new()
        .route("/triggers/{slug}", post(announce_file))
        .route("/triggers/{slug}/files", post(upload_file).put(upload_file))
        .route("/healthz", get(health))
        .route("/metrics", get(show_metrics))
        .route("/openapi.json", get(async || ([(CONTENT_TYPE, "application/json")], include_str!("openapi.json"))))
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is no such path; see /openapi.json".to_owned()))
        .method_not_allowed_fallback(async || {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, "see /openapi.json for the methods".to_owned())
        })
        .with_state(visit.clone());
    {
        let connection =
            http1::Builder::new().serve_connection(TokioIo::new(&mut stream), TowerToHyperService::new(routes));
        let mut connection = std::pin::pin!(connection);
        if visit.over.run_until_cancelled(connection.as_mut()).await.is_none() {
            // Work that is stored by now should get its answer, or it would be sent again.
            connection.as_mut().graceful_shutdown();
            let _ = timeout(TIME_TO_PART, connection).await;
            return;
        }
    }
    // Closing on a client that is still sending would keep it from reading its refusal.
    let _ = timeout(TIME_TO_PART, visit.over.run_until_cancelled(tokio::io::copy(&mut stream, &mut tokio::io::sink())))
        .await;
}

struct Refusal(StatusCode, String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.code {
            Code::Refused => StatusCode::BAD_REQUEST,
            Code::Missing => StatusCode::NOT_FOUND,
            Code::Rejected => StatusCode::PAYLOAD_TOO_LARGE,
            Code::Unsupported => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Code::Denied | Code::Expression => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, error.message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let challenge = (self.0 == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, Json(json!({"error": self.1}))).into_response()
    }
}

fn header(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn bearer(headers: &HeaderMap) -> &str {
    let given = header(headers, AUTHORIZATION).split_once(' ');
    given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or("", |(_, token)| token.trim())
}

/// Anyone may ask, so it gives no cause.
async fn health(State(visit): State<Arc<Visit>>) -> Result<&'static str, Refusal> {
    let store = &visit.engine.store;
    match store.trouble().is_none() && store.read(|db| db.execute_batch("PRAGMA user_version")).await.is_ok() {
        true => Ok("ok\n"),
        false => {
            Err(Refusal(StatusCode::SERVICE_UNAVAILABLE, "work cannot be stored; see `filewright doctor`".to_owned()))
        }
    }
}

/// They name the automations, so they are not for strangers, who may also come through a proxy on this machine.
async fn show_metrics(State(visit): State<Arc<Visit>>, headers: HeaderMap) -> Result<Response, Refusal> {
    let is_relayed =
        [FORWARDED.as_str(), "x-forwarded-for", "x-real-ip"].iter().any(|name| headers.contains_key(*name));
    let may_read = match visit.engine.vault.named(METRICS_TOKEN) {
        Ok(token) => visit.attempt(async { !token.expose().is_empty() && token.is(bearer(&headers)) }).await,
        Err(_) => visit.is_from_this_machine && !is_relayed && !visit.engine.vault.has(METRICS_TOKEN),
    };
    if !may_read {
        let advice = format!("this needs the secret `{METRICS_TOKEN}` as `Authorization: Bearer`");
        return Err(Refusal(StatusCode::UNAUTHORIZED, advice));
    }
    visit.allow(LONGEST_QUIET);
    Ok(([(CONTENT_TYPE, metrics::MEDIA_TYPE)], metrics::render(&visit.engine).await?).into_response())
}

/// A caller with no token cannot tell which slugs there are.
async fn authorize(visit: &Visit, slug: &str, headers: &HeaderMap) -> Result<Arc<Saved>, Refusal> {
    let (engine, given) = (&visit.engine, bearer(headers));
    let is_its_token =
        |saved: &Arc<Saved>| engine.vault.named(&token_secret_name(saved.id)).is_ok_and(|token| token.is(given));
    if let Some(saved) = engine.catalog().with_slug(slug).cloned().filter(is_its_token) {
        visit.allow(LONGEST_QUIET);
        return Ok(saved);
    }
    visit.attempt(async { false }).await;
    Err(Refusal(
        StatusCode::UNAUTHORIZED,
        "this needs a trigger's slug, and its token as `Authorization: Bearer`".to_owned(),
    ))
}

/// Gives `work` its time, and the client the usual time afterwards.
async fn accepted(visit: &Visit, work: impl Future<Output = Result<i64>>) -> Result<Response, Refusal> {
    visit.allow(TIME_TO_ANSWER);
    let run = work.await;
    visit.allow(LONGEST_QUIET);
    Ok((StatusCode::ACCEPTED, Json(json!({"run": run?}))).into_response())
}

async fn upload_file(
    State(visit): State<Arc<Visit>>,
    Path(slug): Path<String>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let (engine, saved) = (&visit.engine, authorize(&visit, &slug, &headers).await?);
    let Trigger::Upload(trigger) = &saved.definition()?.trigger else {
        return Err(Error::new(Code::Missing, format!("this trigger takes a path, at /triggers/{slug}")).into());
    };
    let is_packed = !matches!(header(&headers, CONTENT_ENCODING), "" | "identity");
    if is_packed || header(&headers, CONTENT_TYPE).to_lowercase().starts_with("multipart/form-data") {
        return Err(Error::new(
            Code::Unsupported,
            "send the file's own bytes as the body, in no form and no Content-Encoding",
        )
        .into());
    }
    let name =
        url::form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes()).find(|(key, _)| key == "name");
    let (_, name) = name.ok_or_else(|| Error::refused("give the file's name, as in ?name=orders.csv"))?;
    let (name, sender) = (upload::admit(trigger, &name, body.size_hint().lower())?, visit.clone());
    let chunks = body.into_data_stream().map(move |chunk| {
        sender.allow(LONGEST_QUIET);
        chunk.map_err(|_| Error::refused("the body was cut off"))
    });
    let received = upload::receive(engine, trigger, name.clone(), chunks).await;
    // Only the sender's own faults are told as such.
    let received = received.map_err(|error| match error.code {
        Code::Refused | Code::Rejected => error,
        _ => error.during("the file cannot be stored").with_code(Code::Store),
    })?;
    let request = headers.get("idempotency-key").map(|key| {
        let hash = digest::digest(
            &digest::SHA256,
            &[&saved.id.to_be_bytes(), &received.size.to_be_bytes(), key.as_bytes(), b"/", name.as_str().as_bytes()]
                .concat(),
        );
        Uuid::from_bytes(hash.as_ref().first_chunk().copied().unwrap_or_default())
    });
    accepted(&visit, async { Ok(upload::enqueue(engine, saved.id, vec![received], request).await?[0]) }).await
}

async fn announce_file(
    State(visit): State<Arc<Visit>>,
    Path(slug): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    #[derive(serde::Deserialize)]
    struct Announcement {
        path: String,
    }

    let saved = authorize(&visit, &slug, &headers).await?;
    let Trigger::Api(trigger) = &saved.definition()?.trigger else {
        return Err(Error::new(Code::Missing, format!("this trigger takes files, at /triggers/{slug}/files")).into());
    };
    let bytes = axum::body::to_bytes(body, MOST_JSON_BYTES).await;
    let bytes = bytes.map_err(|_| {
        Error::new(Code::Rejected, format!("the body is past the limit of {} KB", MOST_JSON_BYTES >> 10))
    })?;
    let Announcement { path } =
        serde_json::from_slice(&bytes).map_err(|_| Error::refused(r#"send JSON such as {"path": "/in/a.csv"}"#))?;
    accepted(&visit, announce::announce(&visit.engine, &saved, trigger, &path)).await
}
