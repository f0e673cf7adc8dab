//! Work that is shared among threads, with a result that does not depend on how many there are.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

pub(super) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` on this thread and on so many `helpers`, and returns what each run gave. If the system
/// refuses a thread, there is one run fewer.
pub(super) fn with_helpers<T: Send>(helpers: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let (helpers, own) = (Vec::from_iter((0..helpers).filter_map(spawn)), work());
        let join = |helper: thread::ScopedJoinHandle<T>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        helpers.into_iter().map(join).chain([own]).collect()
    })
}

/// The result of each task, in order. Each thread does its tasks with a `new_tool` of its own.
pub(super) fn share_out<Task: Sync, Tool, Out: Send>(
    tasks: &[Task],
    threads: NonZeroUsize,
    new_tool: impl Fn() -> Tool + Sync,
    work: impl Fn(&mut Tool, &Task) -> Out + Sync,
) -> Vec<Out> {
    let next = AtomicUsize::new(0);
    let done = with_helpers(threads.get().min(tasks.len()).saturating_sub(1), || {
        let (mut tool, mut done) = (None, Vec::new());
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(task) = tasks.get(index)
        {
            done.push((index, work(tool.get_or_insert_with(&new_tool), task)));
        }
        done
    });
    let mut done = Vec::from_iter(done.into_iter().flatten());
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, out)| out).collect()
}
