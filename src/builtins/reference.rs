//! The reference page, and the tests that keep it and every example true.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::{ALL, TOPICS};
use crate::interpreter::Script;
use crate::resolve::Mode;
use crate::{Host, Interpreter, MemoryHost, Options};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/builtins.md");
const INTRODUCTION: &str = "\
# Builtins

Generated from the declarations in `src/builtins/`, with `UPDATE_DOCS=1 cargo test --lib reference`.
The descriptions are those that `aiuto` shows, and so are Italian. Each example is followed by what
`gioco -e CODE --seme 1` prints. [language.md](language.md#builtins) has the rules that they share,
the poker tie-breaks and the auction.
";

fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for topic in &TOPICS {
        page += &format!("\n## {}\n", topic.heading);
        for builtin in topic.iter() {
            let marked = |mark: &str, text: &str| {
                text.lines().map(|line| format!("# {mark} {line}\n")).collect::<String>()
            };
            let (input, output) =
                (marked("ingresso:", builtin.example.input), marked("=>", builtin.example.output));
            page += &format!(
                "\n### `{}`\n\n{}\n\n```\n{input}{}\n{output}```\n",
                builtin.signature, builtin.help, builtin.example.code
            );
        }
    }
    page
}

struct WithFiles(MemoryHost, HashMap<PathBuf, String>);

impl Host for WithFiles {
    fn write(&mut self, text: &str) -> io::Result<()> {
        self.0.write(text)
    }

    fn read_line(&mut self, max_bytes: usize) -> io::Result<Option<String>> {
        self.0.read_line(max_bytes)
    }

    fn read_file(&mut self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        Ok(self.1[path].clone().into())
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        self.1.insert(path.into(), text.into());
        Ok(())
    }
}

#[test]
fn every_example_uses_its_builtin_and_prints_what_it_says() {
    for collects_always in [false, true] {
        for builtin in ALL.iter() {
            let (name, example) = (&*builtin.signature.name, &builtin.example);
            let host = MemoryHost::with_input(example.input);
            let options = Options { collects_always, ..Options::default().seed(1) };
            let mut interpreter = Interpreter::new(WithFiles(host.clone(), HashMap::new()), options);
            interpreter
                .run_script(Script::from_text(name, example.code), Mode::Inline)
                .unwrap_or_else(|report| panic!("{}", report.render(false)));
            assert_eq!(host.take_output(), format!("{}\n", example.output), "{name}");
            assert!(example.code.contains(name) || ["Chiamata", "Vendita"].contains(&name), "{name}");
        }
    }
}

#[test]
fn the_page_is_current() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    let found = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    assert!(found == page(), "docs/builtins.md is out of date: run UPDATE_DOCS=1 cargo test --lib reference");
}
