use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use parking_lot::Mutex;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::put;

/// OpenSSH's server, started for each connection as inetd would. The rig keeps the port, so tests never race for
/// one, and it can take the server down and bring it back.
pub struct Sshd {
    pub root: PathBuf,
    /// The fields of an `sftp` location.
    pub location: Value,
    folder: TempDir,
    is_down: Arc<AtomicBool>,
    sessions: Arc<Mutex<Vec<(Child, std::net::TcpStream)>>>,
}

fn output(command: &mut Command) -> String {
    let output = command.output().expect("OpenSSH is installed by ./scripts/test");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn make_key(path: &Path) {
    output(Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(path));
}

impl Sshd {
    pub fn start() -> Self {
        Self::refusing("")
    }

    /// `requests` names the SFTP requests that it denies, with commas between.
    pub fn refusing(requests: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let (root, host_key, user_key) =
            (folder.path().join("root"), folder.path().join("host"), folder.path().join("user"));
        fs::create_dir_all(root.join("in")).unwrap();
        // Only a server that runs as root needs it, and only root can make it.
        let _ = fs::create_dir_all("/run/sshd");
        make_key(&host_key);
        make_key(&user_key);
        let denied = if requests.is_empty() { String::new() } else { format!("-P {requests}") };
        let settings = format!(
            "HostKey {}\nAuthorizedKeysFile {}.pub\nStrictModes no\nUsePAM no\nLogLevel VERBOSE\nSubsystem sftp internal-sftp {denied}\n",
            host_key.display(),
            user_key.display()
        );
        let (config, log) = (put(folder.path().join("config"), settings), put(folder.path().join("log"), ""));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let location = json!({
            "type": "sftp",
            "host": "127.0.0.1",
            "port": listener.local_addr().unwrap().port(),
            "user": output(Command::new("id").arg("-un")),
            "private_key": fs::read_to_string(user_key).unwrap(),
            "host_key": output(Command::new("ssh-keygen").arg("-lf").arg(host_key)).split(' ').nth(1),
            "root": root,
        });
        let server = Self { root, location, folder, is_down: Arc::default(), sessions: Arc::default() };
        let (is_down, sessions) = (server.is_down.clone(), server.sessions.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten().filter(|_| !is_down.load(Ordering::SeqCst)) {
                stream.set_nodelay(true).unwrap();
                let mut sshd = Command::new("/usr/sbin/sshd");
                sshd.args(["-i", "-f"])
                    .arg(&config)
                    .arg("-E")
                    .arg(&log)
                    .stdin(as_file(&stream))
                    .stdout(as_file(&stream));
                sessions.lock().push((sshd.spawn().unwrap(), stream));
            }
        });
        server
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Cuts every connection, and closes new ones at once.
    pub fn go_down(&self) {
        self.is_down.store(true, Ordering::SeqCst);
        for (mut sshd, stream) in self.sessions.lock().drain(..) {
            let _ = stream.shutdown(std::net::Shutdown::Both);
            let _ = sshd.kill().and_then(|()| sshd.wait());
        }
    }

    pub fn come_back(&self) {
        self.is_down.store(false, Ordering::SeqCst);
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        self.go_down();
    }
}

#[cfg(unix)]
fn as_file(stream: &std::net::TcpStream) -> File {
    std::os::fd::OwnedFd::from(stream.try_clone().unwrap()).into()
}

#[cfg(not(unix))]
fn as_file(_: &std::net::TcpStream) -> File {
    panic!("the tests with OpenSSH's server need Unix")
}
