//! Short blocking calls, many on one thread. Waking a thread for each costs more than a `stat` does.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Error, Result};
use parking_lot::Mutex;
use tokio::sync::oneshot;

/// An errand that has waited this long, as behind a share that is slow or hangs, gets another thread.
const PATIENCE: Duration = Duration::from_millis(10);

#[derive(Clone, Default)]
pub struct Errands(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Box<dyn FnOnce() + Send>>,
    runners: usize,
}

impl Errands {
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (sender, mut answer) = oneshot::channel();
        self.0.lock().waiting.push_back(Box::new(move || drop(sender.send(work()))));
        self.add_runner_if(|queue| queue.runners == 0);
        let answer = match tokio::time::timeout(PATIENCE, &mut answer).await {
            Ok(answer) => answer,
            Err(_) => {
                self.add_runner_if(|queue| !queue.waiting.is_empty());
                answer.await
            }
        };
        answer.map_err(|_| Error::failed("Filewright met a fault of its own"))
    }

    fn add_runner_if(&self, is_needed: impl FnOnce(&Queue) -> bool) {
        let mut queue = self.0.lock();
        if is_needed(&queue) {
            queue.runners += 1;
            let own = self.clone();
            tokio::task::spawn_blocking(move || std::iter::from_fn(|| own.next()).for_each(|errand| errand()));
        }
    }

    fn next(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut queue = self.0.lock();
        let next = queue.waiting.pop_front();
        queue.runners -= usize::from(next.is_none());
        next
    }
}

#[cfg(test)]
#[tokio::test]
async fn an_errand_that_hangs_holds_up_no_other() {
    let (errands, (release, hanging)) = (Errands::default(), std::sync::mpsc::channel());
    let (first, second) = tokio::join!(errands.run(move || hanging.recv()), errands.run(move || release.send(7)));
    assert_eq!((first.unwrap(), second.unwrap()), (Ok(7), Ok(())));
}
