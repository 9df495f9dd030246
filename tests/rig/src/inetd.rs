use std::fs::{self, File};
use std::io::Write;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use parking_lot::Mutex;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A server that is started for each connection, as inetd would. The rig keeps the port, so tests never race for
/// one, and it can take the server down and bring it back.
pub struct Server {
    pub root: PathBuf,
    /// The fields of a location for it.
    pub location: Value,
    pub folder: TempDir,
    listener: TcpListener,
    most_connections: Arc<AtomicUsize>,
    sessions: Arc<Mutex<Vec<(Child, TcpStream)>>>,
}

impl Server {
    pub(crate) fn new(kind: &str) -> Self {
        let (folder, listener) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let root = folder.path().join("root");
        fs::create_dir_all(root.join("in")).unwrap();
        let location =
            json!({"type": kind, "host": "127.0.0.1", "port": listener.local_addr().unwrap().port(), "root": root});
        Self {
            root,
            location,
            folder,
            listener,
            most_connections: Arc::new(usize::MAX.into()),
            sessions: Arc::default(),
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `busy` is what it says to a connection that is one too many.
    pub(crate) fn serve(&self, program: &Path, arguments: &[&str], busy: &'static str) {
        let (listener, most, sessions) =
            (self.listener.try_clone().unwrap(), self.most_connections.clone(), self.sessions.clone());
        let mut command = Command::new(program);
        command.args(arguments).stderr(Stdio::null());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut sessions = sessions.lock();
                sessions.retain_mut(|(child, _)| child.try_wait().unwrap().is_none());
                if sessions.len() >= most.load(Ordering::SeqCst) {
                    let _ = stream.write_all(busy.as_bytes());
                    continue;
                }
                stream.set_nodelay(true).unwrap();
                let child = attach(&mut command, &stream).spawn().unwrap();
                command.stdin(Stdio::null()).stdout(Stdio::null());
                sessions.push((child, stream));
            }
        });
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap()
    }

    pub fn allow(&self, connections: usize) {
        self.most_connections.store(connections, Ordering::SeqCst);
    }

    /// Cuts every connection, those for data too.
    pub fn cut(&self) {
        for (mut child, stream) in self.sessions.lock().drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
            let _ = Command::new("kill").args(["-KILL", "--", &format!("-{}", child.id())]).output();
            let _ = child.kill().and_then(|()| child.wait());
        }
    }

    pub fn go_down(&self) {
        self.allow(0);
        self.cut();
    }

    pub fn come_back(&self) {
        self.allow(usize::MAX);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.go_down();
    }
}

/// In a process group of its own, so that its children can be ended with it.
#[cfg(unix)]
fn attach<'a>(command: &'a mut Command, stream: &TcpStream) -> &'a mut Command {
    let as_file = || File::from(std::os::fd::OwnedFd::from(stream.try_clone().unwrap()));
    std::os::unix::process::CommandExt::process_group(command, 0).stdin(as_file()).stdout(as_file())
}

#[cfg(not(unix))]
fn attach<'a>(_: &'a mut Command, _: &TcpStream) -> &'a mut Command {
    panic!("the tests with servers need Unix")
}
