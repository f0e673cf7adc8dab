//! Counts what the program allocates.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

#[derive(Clone, Copy)]
pub struct Usage {
    pub allocations: u64,
    pub bytes: isize,
    pub peak_bytes: isize,
}

thread_local! {
    // Not atomics, which would slow the engines that allocate as they run.
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak_bytes: 0 }) };
}

/// What `work` allocates on this thread, what it keeps, and the most that it holds at once.
pub fn usage_of(work: impl FnOnce()) -> Usage {
    USAGE.set(Usage { allocations: 0, bytes: 0, peak_bytes: 0 });
    work();
    USAGE.get()
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(allocations: u64, change: isize) {
    let before = USAGE.get();
    let bytes = before.bytes + change;
    USAGE.set(Usage {
        allocations: before.allocations + allocations,
        bytes,
        peak_bytes: before.peak_bytes.max(bytes),
    });
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}
