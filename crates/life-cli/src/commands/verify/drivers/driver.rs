//! Runs solution.rs on each board from stdin. See language.rs for the protocol.

mod solution;

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let numbers: Vec<i32> = line.split(' ').flat_map(str::parse).collect();
        let columns = numbers[1] as usize;
        let mut board: Vec<Vec<i32>> = numbers[2..].chunks(columns).map(<[i32]>::to_vec).collect();
        let returned = solution::life_verify(&mut board);
        let answer = format!("{board:?}");
        let is_another = returned != "()" && returned != answer;
        println!("@life-verify {} {answer} @end", u8::from(is_another));
    }
}
