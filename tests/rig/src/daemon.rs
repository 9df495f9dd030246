use std::net::{TcpListener, TcpStream, UdpSocket};
use std::process::{Child, Command, Stdio};

use crate::until;

/// For a program that cannot be handed a socket. It lies below those that the system gives out, and the UDP port of
/// the same number keeps it from every other test.
pub fn free_port() -> u16 {
    let reserve = |port: &u16| {
        let held =
            UdpSocket::bind(("127.0.0.1", *port)).ok().filter(|_| TcpListener::bind(("127.0.0.1", *port)).is_ok());
        held.map(std::mem::forget).is_some()
    };
    (21_000..30_000).find(reserve).unwrap()
}

/// A shell ends it when its input closes, which is when this is dropped or the tests end.
pub(crate) struct Daemon(Child);

impl Daemon {
    pub fn start(command: &Command, port: u16) -> Self {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", "\"$0\" \"$@\" & read -r _; kill $!; wait"])
            .arg(command.get_program())
            .args(command.get_args());
        let daemon = Self(shell.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap());
        until(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}
