//! Whatever gioco reads must end in a result or a report: never a panic, a hang or a run on memory.
//!
//! `fuzz/run` says which reader to try, in `GIOCO_FUZZ`.

#![no_main]

mod folder;
mod page;
mod sealing;
mod source;

use std::path::Path;
use std::sync::OnceLock;

struct Reader {
    name: &'static str,
    read: fn(&[u8]),
    /// Sound inputs to start from.
    seeds: fn() -> Vec<Vec<u8>>,
}

const READERS: [Reader; 9] = [
    Reader { name: "source", read: source::read, seeds: || files_in("tests/language") },
    Reader { name: "exercises", read: page::exercises, seeds: || files_in("templates/starters") },
    Reader { name: "formatter", read: page::formatter, seeds: || files_in("tests/language") },
    Reader { name: "prototypes", read: page::prototype, seeds: page::prototypes },
    Reader { name: "answers", read: page::answer, seeds: page::answers },
    Reader { name: "lists", read: page::class_list, seeds: page::class_lists },
    Reader { name: "homework", read: page::homework, seeds: || vec![page::HOMEWORK.into()] },
    Reader { name: "corrections", read: folder::corrections, seeds: || vec![folder::CORRECTIONS.into()] },
    Reader { name: "results", read: folder::results, seeds: || vec![folder::sound_results()] },
];

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries.filter_map(|entry| std::fs::read(entry.unwrap().path()).ok()).collect()
}

fn chosen() -> &'static Reader {
    static CHOSEN: OnceLock<&Reader> = OnceLock::new();
    CHOSEN.get_or_init(|| {
        let name = std::env::var("GIOCO_FUZZ").unwrap_or_default();
        let known = READERS.iter().find(|reader| reader.name == name);
        known.unwrap_or_else(|| panic!("the readers are {:?}", READERS.map(|reader| reader.name)))
    })
}

fn sow() {
    let corpus = Path::new("fuzz/corpus").join(chosen().name);
    for (number, seed) in (chosen().seeds)().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| (chosen().read)(bytes));
