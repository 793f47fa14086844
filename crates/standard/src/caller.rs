//! Lets an immediate callback wait until the thread that requested it has got past its call.
//!
//! Many federates set a flag only after the call, as in `timeAdvanceRequest(time); advancing = true;`, and clear it in
//! the callback. If the thread loses its core between the two, a nearby RTI answers first, and the flag stays set.

pub use system::Caller;

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod system {
    use std::fs::File;
    use std::os::unix::fs::FileExt;
    use std::sync::Arc;
    use std::time::{Duration, Instant};

    /// A thread that has run this long since its call has made its next few statements.
    const PROGRESS: Duration = Duration::from_micros(50);
    const MAX_WAIT: Duration = Duration::from_millis(100);

    thread_local!(static CURRENT: Option<Arc<Caller>> = Caller::open().map(Arc::new));

    /// A thread that has made a request.
    pub struct Caller {
        stat: File,
        clock: libc::clockid_t,
        thread: libc::pthread_t,
    }

    impl Caller {
        fn open() -> Option<Self> {
            let (stat, mut clock) = (File::open("/proc/thread-self/stat").ok()?, 0);
            // SAFETY: the thread is the running one, and `clock` is a place for the result.
            let thread = unsafe { libc::pthread_self() };
            (unsafe { libc::pthread_getcpuclockid(thread, &mut clock) } == 0).then_some(Self { stat, clock, thread })
        }

        pub fn current() -> Option<Arc<Self>> {
            CURRENT.try_with(Clone::clone).ok().flatten()
        }

        /// The processor time that the thread has used, or `None` if it is asleep or has ended.
        fn time_if_runnable(&self) -> Option<Duration> {
            // The state follows the thread's number and its name in brackets.
            let mut start = [0; 32];
            self.stat.read_at(&mut start, 0).ok()?;
            let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
            let is_runnable = start.rsplit(|byte| *byte == b')').next()?.starts_with(b" R");
            // SAFETY: `time` is a place for the result.
            (is_runnable && unsafe { libc::clock_gettime(self.clock, &mut time) } == 0)
                .then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
        }

        /// Waits until the thread sleeps, or has run for a moment.
        pub fn wait_for_progress(&self) {
            // SAFETY: it has no precondition.
            let is_other = self.thread != unsafe { libc::pthread_self() };
            let Some(first) = is_other.then(|| self.time_if_runnable()).flatten() else { return };
            let start = Instant::now();
            loop {
                std::thread::yield_now();
                if self.time_if_runnable().is_none_or(|time| time >= first + PROGRESS) || start.elapsed() > MAX_WAIT {
                    return;
                }
            }
        }
    }

    #[test]
    fn a_runnable_thread_is_waited_for_until_it_has_run_and_a_sleeping_one_is_not() {
        let (is_spinning, (sender, receiver)) = (&std::sync::atomic::AtomicBool::new(true), std::sync::mpsc::channel());
        let (wake, woken) = std::sync::mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                sender.send(Caller::current().unwrap()).unwrap();
                while is_spinning.load(std::sync::atomic::Ordering::Relaxed) {}
                _ = woken.recv();
            });
            let caller = receiver.recv().unwrap();
            let before = std::iter::repeat_with(|| caller.time_if_runnable()).flatten().next().unwrap();
            let start = Instant::now();
            caller.wait_for_progress();
            let after = caller.time_if_runnable();
            is_spinning.store(false, std::sync::atomic::Ordering::Relaxed);
            while caller.time_if_runnable().is_some() {}
            drop(wake);
            assert!(after >= Some(before + PROGRESS) || start.elapsed() > MAX_WAIT, "{before:?} {after:?}");
        });
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    /// Other systems do not tell whether a thread is waiting for a core.
    pub struct Caller;

    impl Caller {
        pub fn current() -> Option<std::sync::Arc<Self>> {
            Some(Self.into())
        }

        pub fn wait_for_progress(&self) {
            std::thread::yield_now();
        }
    }
}
