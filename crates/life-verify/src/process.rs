//! Runs a child process with non-blocking access to its pipes, and kills all its descendants on
//! drop.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// When a child's stdout or stderr grows too long, at least this many of its last bytes are kept.
/// This is far more than is needed to print the largest test board.
const KEPT_BYTES: usize = 2 << 20;

/// Maximum time to wait for remaining output after a process has exited.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(200);

/// A timeout and a cancellation callback for waiting on a process.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub(crate) timeout: Duration,
    pub(crate) is_interrupted: &'a dyn Fn() -> bool,
}

/// The most recent output from a pipe. Older output is discarded to bound memory use.
#[derive(Default)]
pub(crate) struct Tail {
    pub(crate) bytes: Vec<u8>,
    pub(crate) has_overflowed: bool,
    pub(crate) is_closed: bool,
}

impl Tail {
    fn push(&mut self, bytes: &[u8]) {
        self.is_closed = bytes.is_empty();
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 2 * KEPT_BYTES {
            self.bytes.drain(..KEPT_BYTES);
            self.has_overflowed = true;
        }
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// A piece of output from the child process. An empty chunk means that the pipe has closed.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub(crate) struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    chunks: Receiver<Chunk>,
    pub(crate) stdout: Tail,
    pub(crate) stderr: Tail,
    pub(crate) status: Option<ExitStatus>,
    /// Whether the process has exited and no output has arrived for the last 20 ms.
    pub(crate) is_quiet: bool,
}

impl Process {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let (input, inputs) = mpsc::channel::<String>();
        let (sender, chunks) = mpsc::sync_channel(16);
        let mut process = Self {
            child: command.spawn()?,
            input: Some(input),
            chunks,
            stdout: Tail::default(),
            stderr: Tail::default(),
            status: None,
            is_quiet: false,
        };
        if let Some(mut stdin) = process.child.stdin().take() {
            // Ignore write errors. The child may exit without reading its input, and its output
            // still decides whether it passes.
            let feed = move || inputs.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
            thread::Builder::new().spawn(feed)?;
        }
        forward(process.child.stdout().take(), Chunk::Stdout, sender.clone())?;
        forward(process.child.stderr().take(), Chunk::Stderr, sender)?;
        Ok(process)
    }

    pub(crate) fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Collects output until `is_done` returns `true`. Returns `false` on a timeout or an
    /// interruption.
    pub(crate) fn wait_until(
        &mut self,
        limits: Limits<'_>,
        is_done: impl Fn(&Self) -> bool,
    ) -> bool {
        const PAUSE: Duration = Duration::from_millis(1);

        let deadline = Instant::now() + limits.timeout;
        let mut quiet_since = Instant::now();
        while !is_done(self) {
            if Instant::now() >= deadline || (limits.is_interrupted)() {
                return false;
            }
            let received = self.chunks.recv_timeout(PAUSE);
            if received.is_ok() || self.status.is_none() {
                quiet_since = Instant::now();
            }
            self.is_quiet = quiet_since.elapsed() > 20 * PAUSE;
            match received {
                Ok(Chunk::Stdout(bytes)) => self.stdout.push(&bytes),
                Ok(Chunk::Stderr(bytes)) => self.stderr.push(&bytes),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(PAUSE),
            }
            self.status = self.status.or(self.child.try_wait().ok().flatten());
        }
        true
    }

    /// Collects the output remaining in the pipes. The wait is limited to `DRAIN_TIMEOUT`, because
    /// a grandchild process may be holding the pipes open.
    pub(crate) fn drain(&mut self, limits: Limits<'_>) {
        let limits = Limits { timeout: DRAIN_TIMEOUT, ..limits };
        self.wait_until(limits, |process| process.stdout.is_closed && process.stderr.is_closed);
    }

    /// Sends `signal`, which makes the process print a stack trace, and collects that output.
    #[cfg(unix)]
    pub(crate) fn request_stack_trace(&mut self, signal: i32, limits: Limits<'_>) {
        if self.child.signal(signal).is_ok() {
            let limits = Limits { timeout: 5 * DRAIN_TIMEOUT, ..limits };
            self.wait_until(limits, |process| process.stderr.is_closed);
        }
    }

    #[cfg(not(unix))]
    pub(crate) fn request_stack_trace(&mut self, _signal: i32, _limits: Limits<'_>) {}
}

impl Drop for Process {
    fn drop(&mut self) {
        // Kill the whole process group, but wait only for the child itself. An error from
        // `start_kill` means that the whole group has already exited.
        //
        // Do not use `kill`, because it also waits for the group, and that can block forever on
        // Windows. It waits there for a message on the job object's completion port, but `try_wait`
        // may already have consumed the last message.
        if self.child.start_kill().is_ok() && self.status.is_none() {
            let _ = self.child.inner_mut().wait();
        }
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let len = pipe.read(&mut buffer).unwrap_or(0);
            if sender.send(chunk(buffer[..len].to_vec())).is_err() || len == 0 {
                return;
            }
        }
    })?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A mock of a Windows job object, which manages a group of processes. Waiting for a real job
    /// blocks forever if its exit notifications have already been read. This mock can be killed,
    /// but panics if it is waited for.
    #[derive(Debug)]
    struct EmptiedJob(Box<dyn ChildWrapper>);

    impl ChildWrapper for EmptiedJob {
        fn inner(&self) -> &dyn ChildWrapper {
            self.0.inner()
        }

        fn inner_mut(&mut self) -> &mut dyn ChildWrapper {
            self.0.inner_mut()
        }

        fn into_inner(self: Box<Self>) -> Box<dyn ChildWrapper> {
            self.0
        }

        fn start_kill(&mut self) -> io::Result<()> {
            let _ = self.0.start_kill();
            Ok(())
        }

        fn wait(&mut self) -> io::Result<ExitStatus> {
            panic!("this would block forever");
        }
    }

    #[test]
    fn dropping_never_waits_for_the_job() {
        for has_ended in [false, true] {
            let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            let mut status = None;
            if has_ended {
                child.kill().unwrap();
                status = Some(child.wait().unwrap());
            }
            drop(Process {
                child: Box::new(EmptiedJob(Box::new(child))),
                input: None,
                chunks: mpsc::channel().1,
                stdout: Tail::default(),
                stderr: Tail::default(),
                status,
                is_quiet: false,
            });
            assert_eq!(input.write(b"x").unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        }
    }
}
