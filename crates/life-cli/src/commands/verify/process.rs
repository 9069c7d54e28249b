//! A child process that never blocks on its pipes, and whose own children end with it.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::interrupts::Interrupts;

/// How much of the end of an output is kept. That is far more than the largest board needs.
const KEPT_BYTES: usize = 2 << 20;

/// How long the last output of a process that has ended may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// How long to wait, and what cuts the wait short.
#[derive(Clone, Copy)]
pub(super) struct Patience<'a> {
    pub(super) timeout: Duration,
    pub(super) interrupts: &'a Interrupts,
}

/// The end of what came through a pipe.
#[derive(Default)]
pub(super) struct Tail {
    pub(super) bytes: Vec<u8>,
    pub(super) has_overflowed: bool,
    pub(super) is_closed: bool,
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

    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// No bytes mean that the pipe has closed.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    chunks: Receiver<Chunk>,
    pub(super) stdout: Tail,
    pub(super) stderr: Tail,
    pub(super) status: Option<ExitStatus>,
    /// Whether the process has ended, and no output has come for a moment since.
    pub(super) is_quiet: bool,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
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
            // A program may exit without reading, and is then judged by what it printed.
            let feed = move || inputs.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
            thread::Builder::new().spawn(feed)?;
        }
        forward(process.child.stdout().take(), Chunk::Stdout, sender.clone())?;
        forward(process.child.stderr().take(), Chunk::Stderr, sender)?;
        Ok(process)
    }

    pub(super) fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Gathers output until `is_done`. Returns false if patience ran out first.
    pub(super) fn wait_until(
        &mut self,
        patience: Patience<'_>,
        is_done: impl Fn(&Self) -> bool,
    ) -> bool {
        const PAUSE: Duration = Duration::from_millis(1);

        let deadline = Instant::now() + patience.timeout;
        let mut quiet_since = Instant::now();
        while !is_done(self) {
            if Instant::now() >= deadline || patience.interrupts.has_come() {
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

    /// Gathers what is still in the pipes, which a child of the child may be holding open.
    pub(super) fn hear_out(&mut self, patience: Patience<'_>) {
        let patience = Patience { timeout: LAST_WORDS, ..patience };
        self.wait_until(patience, |process| process.stdout.is_closed && process.stderr.is_closed);
    }

    /// Sends the signal on which the process prints where it is, and gathers that.
    #[cfg(unix)]
    pub(super) fn ask_where(&mut self, signal: i32, patience: Patience<'_>) {
        if self.child.signal(signal).is_ok() {
            let patience = Patience { timeout: 5 * LAST_WORDS, ..patience };
            self.wait_until(patience, |process| process.stderr.is_closed);
        }
    }

    #[cfg(not(unix))]
    pub(super) fn ask_where(&mut self, _signal: i32, _patience: Patience<'_>) {}
}

impl Drop for Process {
    fn drop(&mut self) {
        // This fails only if the whole group has ended already.
        let _ = self.child.kill();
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
