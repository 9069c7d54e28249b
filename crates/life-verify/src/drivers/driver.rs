//! Test harness that is compiled together with the user's Rust code (the `solution` module), and
//! runs it on each board from stdin. See `life-verify/src/solution.rs` for the protocol.

mod solution;

const STACK_BYTES: usize = 128 << 20;

/// Runs one of the user's solutions on a thread with a large stack. A source file can contain
/// several solutions, so the first command-line argument gives the index of the one to run.
fn main() {
    let index = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let index = index.expect("the index of a solution");
    let thread = std::thread::Builder::new().name("main".to_owned());
    let thread = thread.stack_size(STACK_BYTES).spawn(move || answer(index));
    if thread.expect("cannot start a thread").join().is_err() {
        std::process::exit(1);
    }
}

fn answer(index: usize) {
    let (labels, functions): (Vec<_>, Vec<_>) = solution::LIFE_VERIFY.iter().copied().unzip();
    println!("@life-verify {} @end", labels.join("\t"));
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let numbers: Vec<i32> = line.split(' ').flat_map(str::parse).collect();
        let columns = numbers[1] as usize;
        let mut board: Vec<Vec<i32>> = numbers[2..].chunks(columns).map(<[i32]>::to_vec).collect();
        let returned = functions[index](&mut board);
        let answer = format!("{board:?}");
        let is_another = returned != "()" && returned != answer;
        println!("@life-verify {} {answer} @end", u8::from(is_another));
    }
}
