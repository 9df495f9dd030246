//! Work on all cores, with the results in order.

use filewright_base::{Error, Result};
use parking_lot::{Condvar, Mutex};

/// `take` gets the results in the items' order, and the first error in that order ends it. Each thread holds one item
/// at a time, which bounds the memory.
pub fn in_order<T, R>(
    items: impl Iterator<Item = Result<T>> + Send,
    threads: usize,
    work: impl Fn(T) -> Result<R> + Sync,
    take: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    let (items, turn_is_over) = (Mutex::new(Some(items.enumerate())), Condvar::new());
    let taking = Mutex::new((0, take, Ok(())));
    let next = || {
        let mut items = items.lock();
        let item = items.as_mut()?.next();
        items.take_if(|_| !matches!(item, Some((_, Ok(_)))));
        item
    };
    let help = || {
        while let Some((number, item)) = next() {
            let result = guarded(|| work(item?));
            let mut taking = taking.lock();
            turn_is_over.wait_while(&mut taking, |(turn, _, outcome)| *turn != number && outcome.is_ok());
            let (turn, take, outcome) = &mut *taking;
            *outcome = outcome.clone().and_then(|()| guarded(|| take(result?)));
            *turn += 1;
            turn_is_over.notify_all();
            if outcome.is_err() {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(help)));
        help();
    });
    taking.into_inner().2
}

/// A panic, such as a library's on a damaged file, must not leave the other threads waiting for its turn.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    filewright_base::catch_panic(work)
        .unwrap_or_else(|| Err(Error::failed("the file is damaged in a way that its reader did not foresee")))
}
