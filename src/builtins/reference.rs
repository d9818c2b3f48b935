//! The reference pages, and the tests that keep them and every example true.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::modules::MODULES;
use super::{ALL, TOPICS};
use crate::interpreter::Script;
use crate::interpreter::bundled::members_of;
use crate::resolve::Mode;
use crate::syntax::Documentation;
use crate::{Host, Interpreter, MemoryHost, Options};

const MODULES_INTRODUCTION: &str = "\
# Modules

Generated from the comments in `scripts/moduli/`, with `UPDATE_DOCS=1 cargo test --lib reference`.
The descriptions are those that `aiuto` shows, and so are Italian. Each example needs its module's
`importa`. [games.md](games.md) shows how the modules work, and has their limits.
";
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
        self.1.get(path).map(|text| text.clone().into()).ok_or(io::ErrorKind::NotFound.into())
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

/// A function or a structure of a module.
struct Member {
    module: &'static str,
    signature: String,
    help: Documentation,
}

/// The members of the small modules, which are all but the game of Mercante in fiera.
fn members() -> Vec<Member> {
    let small = MODULES.iter().filter(|module| module.path.starts_with("moduli/"));
    let named = |module| {
        members_of(module).into_iter().map(move |(signature, help)| Member { module, signature, help })
    };
    small.flat_map(|module| named(module.name)).collect()
}

fn modules_page() -> String {
    let (mut page, mut last) = (MODULES_INTRODUCTION.to_owned(), "");
    for Member { module, signature, help: Documentation { text, example } } in members() {
        if std::mem::replace(&mut last, module) != module {
            page += &format!("\n## {module}\n");
        }
        page += &format!("\n### `{signature}`\n\n{text}\n\n```\n{}\n```\n", example.unwrap_or_default());
    }
    page
}

#[test]
fn every_function_of_a_module_has_help_and_an_example_that_prints_what_it_says() {
    for Member { module, signature, help: Documentation { text, example } } in members() {
        let example = example.unwrap_or_else(|| panic!("{signature} has no example"));
        let marked = |mark: &str| -> String {
            example.lines().filter_map(|line| line.strip_prefix(mark)).flat_map(|line| [line, "\n"]).collect()
        };
        let host = MemoryHost::with_input(&marked("# ingresso: "));
        let options = Options { collects_always: true, ..Options::default() };
        Interpreter::new(WithFiles(host.clone(), HashMap::new()), options)
            .run("p.gioco", &format!("importa \"{module}\"\n{example}"))
            .unwrap_or_else(|report| panic!("{}", report.render(false)));
        assert_eq!(host.take_output().trim_end(), marked("# => ").trim_end(), "{signature}");
        let name = signature.split('(').next().unwrap();
        assert!(!text.is_empty() && example.contains(&format!("{module}.{name}")), "{signature}");
    }
}

#[test]
fn the_pages_are_current() {
    for (name, page) in [("builtins.md", page()), ("modules.md", modules_page())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        let found = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(found == page, "docs/{name} is out of date: run UPDATE_DOCS=1 cargo test --lib reference");
    }
}
