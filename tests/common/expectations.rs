//! Programs that carry their expectations in comments.
//!
//! `# => text` is a line of output, `# ingresso: text` a line of input, and
//! `# esce: STATUS riga LINE` the exit status and the line of an expected failure.

use std::path::Path;

use super::{Run, command, finish, folder_with};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collector {
    Normal,
    /// Fires at every safe point, so that a value which nothing roots is lost at once.
    Stressed,
}

impl Collector {
    pub fn run(self, folder: &Path, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
        let mut command = command(folder, arguments);
        if self == Collector::Stressed {
            command.env("GIOCO_STRESS_GC", "1");
        }
        finish(command.write_stdin(input))
    }
}

/// Runs a program with `--seme 1`, and says how it departs from its comments.
pub fn check_file(path: &Path, collector: Collector) -> Result<(), String> {
    let source = std::fs::read_to_string(path).unwrap();
    let name = path.file_name().unwrap().to_str().unwrap();
    let run = collector.run(path.parent().unwrap(), &[name, "--seme", "1"], marked(&source, "ingresso:"));
    check_ending(&source, name, &run)?;
    check_output(&marked(&source, "=>"), &run.stdout)
}

/// As [`check_file`], in a folder that holds nothing else.
pub fn check_source(source: &str) -> Result<(), String> {
    let folder = folder_with(&[("programma.gioco", source)]);
    check_file(&folder.path().join("programma.gioco"), Collector::Normal)
}

/// The text after each comment that opens a line with `mark`, a line each.
fn marked(source: &str, mark: &str) -> String {
    let texts = source.lines().filter_map(|line| line.strip_prefix("# ")?.strip_prefix(mark));
    texts.flat_map(|text| [text.strip_prefix(' ').unwrap_or(text), "\n"]).collect()
}

fn check_ending(source: &str, name: &str, run: &Run) -> Result<(), String> {
    let ending = marked(source, "esce:");
    let (status, line) = match ending.trim_end() {
        "" => ("0", None),
        ending => {
            let (status, line) = ending.split_once(" riga ").expect("`# esce: STATUS riga LINE`");
            (status, Some(line))
        }
    };
    let reported_line = run.stderr.split(&format!("{name}:")).nth(1).and_then(|rest| rest.split(':').next());
    if run.status.to_string() != status {
        Err(format!("exit status {}, not {status}:\n{}", run.status, run.stderr))
    } else if reported_line != line {
        Err(format!("expected an error on line {line:?}:\n{}", run.stderr))
    } else {
        Ok(())
    }
}

fn check_output(expected: &str, output: &str) -> Result<(), String> {
    let (mut wanted, mut found) = (expected.split_inclusive('\n'), output.split_inclusive('\n'));
    let differences: Vec<_> = std::iter::repeat_with(|| (wanted.next(), found.next()))
        .take_while(|lines| *lines != (None, None))
        .zip(1..)
        .filter(|((wanted, found), _)| wanted != found)
        .map(|((wanted, found), line)| {
            format!("output line {line}:\n  wanted {wanted:?}\n  found  {found:?}")
        })
        .collect();
    if differences.is_empty() { Ok(()) } else { Err(differences.join("\n")) }
}
