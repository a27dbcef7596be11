//! A quick solution to any problem whose input is `n` and then `n` numbers.
//!
//! `arrays write N` prints such an input instead. `arrays unlucky LOG` adds a byte to the file
//! `LOG`, and crashes if a 13 comes before a 7. `arrays quadratic` solves it by an insertion sort.
//! `arrays tests` takes a count of such inputs, and prints the largest sum of a subset of each.

use common::io::Io;
use common::rng::Rng;
use std::fs::File;
use std::io::Write;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let mut io = Io::stdio();
    match arguments[..] {
        [] => {
            let mut numbers = read(&mut io);
            numbers.sort_unstable();
            io.write_line(numbers[numbers.len() / 2]);
        }
        ["tests"] => {
            for _ in 0..io.read::<usize>() {
                let sum: u64 = read(&mut io).iter().sum();
                io.write_line(sum);
            }
        }
        ["quadratic"] => {
            let mut numbers = read(&mut io);
            for mut place in 1..numbers.len() {
                while place > 0 && numbers[place - 1] > numbers[place] {
                    numbers.swap(place - 1, place);
                    place -= 1;
                }
            }
            io.write_line(numbers[numbers.len() / 2]);
        }
        ["write", count] => {
            let count: usize = count.parse().unwrap();
            let mut rng = Rng::new(1);
            io.write_line(count);
            io.write_row((0..count).map(|_| rng.range(1..=1_000_000_000)));
        }
        ["unlucky", log] => {
            File::options().create(true).append(true).open(log).unwrap().write_all(b".").unwrap();
            if read(&mut io)
                .into_iter()
                .skip_while(|&number| number != 13)
                .any(|number| number == 7)
            {
                std::process::exit(1);
            }
        }
        _ => panic!("unknown arguments {arguments:?}"),
    }
}

fn read(io: &mut Io) -> Vec<u64> {
    let count = io.read();
    io.read_vec(count)
}
