//! From an address to a logged-in FTP connection, one stage at a time.

use std::io;
use std::sync::Arc;

use filewright_base::{Code, Error, Result, Secrets};
use rustls::ClientConfig;
use rustls::client::Resumption;
use suppaftp::tokio::{AsyncRustlsConnector, AsyncRustlsFtpStream};
use suppaftp::tokio_rustls::TlsConnector;
use suppaftp::{FtpError, Mode};
use tokio::net::TcpStream;

use super::FtpLocation;
use super::connection::{Connection, Shared, failure};
use crate::remote::{connect_in_time, reach};
use crate::tls::{self, Tls};
use crate::{Stage, Trial, path};

/// Names keep their bytes, whatever they are.
#[derive(Debug)]
struct AnyBytes;

impl suppaftp::Encoding for AnyBytes {
    fn decode(&self, bytes: &[u8]) -> String {
        path::to_text(bytes)
    }

    fn encode(&self, text: &str) -> io::Result<Vec<u8>> {
        Ok(path::to_bytes(text).into_owned())
    }
}

pub async fn connect(
    location: &FtpLocation,
    secrets: &dyn Secrets,
    shared: &Arc<Shared>,
    trial: &mut Trial,
) -> Result<Connection> {
    let stages = async {
        let mut connection = Connection::new(greet(location, shared, trial).await?, shared.clone());
        trial.stages.push(Stage::Login);
        log_in(&mut connection, location, secrets).await?;
        trial.stages.push(Stage::List);
        prepare(&mut connection, location).await.map(|()| connection)
    };
    // Whatever failed here is no fault of the file that was asked for.
    let connected = connect_in_time(&location.host, location.port(), stages).await;
    connected.map_err(|error| if error.retry { error } else { error.with_code(Code::Unreachable) })
}

async fn greet(location: &FtpLocation, shared: &Shared, trial: &mut Trial) -> Result<AsyncRustlsFtpStream> {
    let host = &location.host;
    trial.stages.push(Stage::Reach);
    let socket = reach(host, location.port()).await?;
    let is_v6 = socket.peer_addr()?.is_ipv6();
    let mut stream = if location.tls == Tls::Implicit {
        trial.stages.push(Stage::Identity);
        let connector = connector(location, shared).await?;
        AsyncRustlsFtpStream::connect_secure_implicit_with_stream(socket, connector, host).await.map_err(insecure)?
    } else {
        AsyncRustlsFtpStream::connect_with_stream(socket).await.map_err(failure)?
    };
    if location.tls == Tls::Explicit {
        trial.stages.push(Stage::Identity);
        stream = stream.into_secure(connector(location, shared).await?, host).await.map_err(insecure)?;
    }
    stream.set_encoding(AnyBytes).await;
    stream.set_mode(if is_v6 { Mode::ExtendedPassive } else { Mode::Passive });
    // Behind NAT, the address in a PASV reply is often wrong. Nor may a server send us to another machine.
    stream.set_passive_nat_workaround(true);
    Ok(stream.passive_stream_builder(|address| {
        Box::pin(async move {
            let socket = TcpStream::connect(address).await.and_then(|socket| socket.set_nodelay(true).map(|()| socket));
            socket.map_err(|error| {
                FtpError::ConnectionError(io::Error::other(format!("its data port {}: {error}", address.port())))
            })
        })
    }))
}

/// Servers want a data connection to resume the TLS session of its own control connection, so each has its own store.
async fn connector(location: &FtpLocation, shared: &Shared) -> Result<AsyncRustlsConnector> {
    let load = || tls::load_client_config(location.ca_file.clone());
    let mut config = ClientConfig::clone(shared.tls.get_or_try_init(load).await?);
    config.resumption = Resumption::in_memory_sessions(32);
    Ok(TlsConnector::from(Arc::new(config)).into())
}

fn insecure(error: FtpError) -> Error {
    match &error {
        FtpError::SecureError(cause) => tls::refusal(cause),
        FtpError::UnexpectedResponse(reply) if reply.status.code() >= 500 => tls::not_offered(),
        _ => failure(error),
    }
}

async fn log_in(connection: &mut Connection, location: &FtpLocation, secrets: &dyn Secrets) -> Result<()> {
    let password = location.password.as_ref().map(|field| secrets.reveal(field)).transpose()?;
    let mut reply = connection.ask(format!("USER {}", location.user)).await?;
    if reply.code == 331 {
        reply = connection.ask(format!("PASS {}", password.as_ref().map_or("", |password| password.expose()))).await?;
    }
    reply.done().map(drop).map_err(|error| {
        let cause = password.map_or_else(|| error.message.clone(), |password| password.redact(&error.message));
        Error::new(Code::Login, format!("the login of `{}` was not accepted: {cause}", location.user))
    })
}

async fn prepare(connection: &mut Connection, location: &FtpLocation) -> Result<()> {
    if location.tls == Tls::Implicit {
        connection.ask("PBSZ 0").await?;
        connection.ask("PROT P").await?.done()?;
    }
    connection.features = connection.ask("FEAT").await?.text.to_uppercase();
    if connection.has("UTF8") {
        connection.ask("OPTS UTF8 ON").await?;
    }
    connection.ask("TYPE I").await?.done()?;
    connection.root = match location.root.as_str() {
        "/" => String::new(),
        root => {
            connection
                .ask(format!("CWD {root}"))
                .await?
                .done()
                .map_err(|error| error.during(format!("the root {root} cannot be opened")))?;
            connection.current_folder().await?
        }
    };
    Ok(())
}
