//! Tests of `life watch` and the progress bar in a real terminal, provided by tmux.

use std::process::Command;
use std::time::Duration;

use crate::{Folder, LIFE};

/// A private tmux server that runs one shell command for a test.
struct Terminal(Folder);

impl Terminal {
    fn start(command: &str) -> Self {
        let terminal = Self(Folder::new());
        let script = format!(
            "life() {{ '{LIFE}' \"$@\"; }}; trap : INT; before=$(stty -g); {command}; code=$?; [ $(stty -g) = $before ] && echo restored, exit $code; sleep 100"
        );
        terminal.tmux(&[
            "-f",
            "/dev/null",
            "new",
            "-d",
            "-x",
            "90",
            "-y",
            "20",
            "sh",
            "-c",
            &script,
        ]);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let output = tmux
            .current_dir(self.0.path(""))
            .args(["-u", "-S", "socket"])
            .args(args)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    fn press(&self, keys: &str) -> &Self {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
        self
    }

    #[track_caller]
    fn shows(&self, text: &str) -> String {
        let mut screen = String::new();
        for _ in 0..600 {
            screen = self.tmux(&["capture-pane", "-p"]);
            if screen.contains(text) {
                return screen;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("no {text:?} in:\n{screen}");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn watch_steps_both_ways_saves_and_restores_the_terminal() {
    let terminal = Terminal::start("life run blinker -n 0 | life watch -");
    terminal.shows("running");
    let screen = terminal.press("Space").shows("paused");
    assert!(screen.contains("pop 3") && screen.contains("q quit"));
    terminal.press(&["b"; 500].join(" ")).shows("paused  gen 0 ");
    assert_eq!(terminal.shows("███ ███ ███").matches('█').count(), 9);
    terminal.press("n n n b b").shows("paused  gen 1 ");
    terminal.press("+ + + n").shows("paused  gen 5 ");
    terminal.press("o o o Left").shows("zoom 1:2");
    terminal.tmux(&["resize-window", "-x", "3", "-y", "1"]);
    terminal.tmux(&["resize-window", "-x", "100", "-y", "30"]);
    terminal.press("f").shows("zoom 4:1");
    terminal.press("s").shows("saved as life.gen5.rle");
    assert_eq!(terminal.0.open("life.gen5.rle").pattern().bounds().unwrap().height(), 3);
    terminal.press("q").shows("restored, exit 0");
}

#[test]
#[ignore = "needs tmux"]
fn watch_toggles_cells_and_resets() {
    let terminal = Terminal::start("life watch block");
    terminal.shows("running");
    terminal.press("Space r").shows("paused  gen 0  pop 4 ");
    terminal.press("n").shows("paused  gen 1 ");
    terminal.press("e t").shows("editing  gen 1  pop 3 ");
    terminal.press("Right Right Right Enter Down t").shows("pop 5 ");
    // A left click on the top left character.
    terminal.tmux(&["send-keys", "-l", "\x1b[<0;1;1M"]);
    terminal.shows("pop 6 ");
    terminal.press("e n").shows("paused  gen 2  pop 4 ");
    terminal.press("b").shows("paused  gen 1  pop 6 ");
    terminal.press("b").shows("cannot step back past an edit");
    terminal.press("r").shows("paused  gen 0  pop 4 ");
    terminal.press("q").shows("restored, exit 0");
}

#[test]
#[ignore = "needs tmux"]
fn watch_opens_an_empty_board_to_draw_on() {
    let terminal = Terminal::start("life watch --size 20x10");
    terminal.shows("editing  gen 0  pop 0 ");
    terminal.press("t Right t Right t").shows("pop 3 ");
    terminal.press("e n").shows("paused  gen 1  pop 3 ");
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_gets_no_bidirectional_override() {
    let terminal = Terminal::start(r"printf '#N a\342\200\256b\no!' | life run -");
    terminal.shows("#N a\u{fffd}b");
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_ends_watch_in_the_middle_of_a_long_step() {
    let terminal = Terminal::start("life watch --soup 2048x2048");
    terminal.shows("running");
    terminal.press(&["+"; 35].join(" ")).shows("step 2^34");
    terminal.press("C-c").shows("restored, exit 130");
}

#[test]
#[ignore = "needs tmux"]
fn watch_ends_when_its_terminal_closes() {
    let terminal = Terminal::start("trap : HUP; life watch glider; echo $? >status; exit");
    terminal.shows("running");
    terminal.tmux(&["kill-server"]);
    let has_ended = |_| {
        std::thread::sleep(Duration::from_millis(50));
        terminal.0.path("status").exists()
    };
    assert!((0..600).any(has_ended));
}

#[test]
#[ignore = "needs tmux"]
fn long_work_shows_a_bar() {
    let terminal = Terminal::start("life run --soup 512x512 -e bitpacked -n 1e9");
    terminal.shows("gen/s");
    assert!(
        terminal.press("C-c").shows("restored, exit 130").contains("interrupted at generation")
    );
}
