use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::SeqCst};
use std::thread;

/// The way to a port on loopback, which breaks after a chosen number of bytes.
pub struct Wire {
    pub port: u16,
    state: Arc<State>,
}

struct State {
    /// In both directions, over all connections.
    left: AtomicI64,
    stalls: AtomicBool,
}

impl Wire {
    pub fn to(target: u16) -> Self {
        let (listener, state) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            Arc::new(State { left: i64::MAX.into(), stalls: false.into() }),
        );
        let wire = Self { port: listener.local_addr().unwrap().port(), state: state.clone() };
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let far = TcpStream::connect(("127.0.0.1", target)).unwrap();
                for (from, to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                    let state = state.clone();
                    thread::spawn(move || carry(from, to, &state));
                }
            }
        });
        wire
    }

    /// New connections end at once from then on.
    pub fn cut_after(&self, bytes: i64) {
        self.state.left.store(bytes, SeqCst);
    }

    /// Connections stay open from then on, and carry nothing.
    pub fn stall_after(&self, bytes: i64) {
        self.state.stalls.store(true, SeqCst);
        self.cut_after(bytes);
    }

    /// Gives how many bytes it has carried, if it was whole.
    pub fn mend(&self) -> i64 {
        self.state.stalls.store(false, SeqCst);
        i64::MAX - self.state.left.swap(i64::MAX, SeqCst).max(0)
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, state: &State) {
    let (mut buffer, _) = ([0; 1 << 15], to.set_nodelay(true));
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let passes = state.left.fetch_sub(length as i64, SeqCst).clamp(0, length as i64) as usize;
        if to.write_all(&buffer[..passes]).is_err() || passes < length && !state.stalls.load(SeqCst) {
            break;
        }
    }
    // A stalled line does not tell of the other side's end either.
    while state.stalls.load(SeqCst) && state.left.load(SeqCst) < 0 {
        thread::sleep(std::time::Duration::from_millis(100));
    }
    let _ = [from, to].map(|stream| stream.shutdown(Shutdown::Both));
}
