//! The documents must be true: their programs, their sessions, their links and their map of the code.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{Event, Parser, Tag};

use crate::common::expectations::check_source;
use crate::common::markdown::fenced_blocks;
use crate::common::{gioco, project_files, read, root};

fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let with_text = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    project_files(folder, extension).into_iter().map(with_text).collect()
}

fn documents() -> Vec<(PathBuf, String)> {
    [files("README.md", "md"), files("docs", "md")].concat()
}

/// Every fenced block in a language, with its document.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let mut blocks = Vec::new();
    for (path, text) in documents() {
        let own = fenced_blocks(&text).into_iter().filter(|(heading, _)| heading == language);
        blocks.extend(own.map(|(_, code)| (path.clone(), code)));
    }
    assert!(!blocks.is_empty(), "there is no {language} block");
    blocks
}

#[test]
fn every_program_prints_what_its_comments_say() {
    let failure = |(path, code): (PathBuf, String)| {
        check_source(&code).err().map(|why| format!("{}:\n{code}{why}\n\n", path.display()))
    };
    let failures: String = blocks("gioco").into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

/// An error can only come last in a session, since the two streams are read apart.
#[test]
fn every_session_shows_what_the_repl_answers() {
    fn typed(line: &str) -> Option<&str> {
        line.strip_prefix("gioco> ").or(line.strip_prefix("  ...> "))
    }
    for (path, session) in blocks("repl") {
        let lines = || session.split_inclusive('\n');
        let run = gioco(&["--seme", "1"], lines().filter_map(typed).collect::<String>());
        assert_eq!(
            run.stdout + &run.stderr,
            lines().filter(|line| typed(line).is_none()).collect::<String>(),
            "{}",
            path.display()
        );
    }
}

/// The names by which a link can point at a document's headings, as GitHub makes them.
fn anchors(text: &str) -> Vec<String> {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let words = headings.map(|heading| heading.chars().filter(is_kept).collect::<String>());
    words.map(|words| words.trim().to_lowercase().replace(' ', "-")).collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for (path, text) in documents() {
        for event in Parser::new(&text) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            if dest_url.contains("://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.to_owned());
            assert!(
                target.exists() && (anchor.is_empty() || has_heading()),
                "{} links to {dest_url}",
                path.display()
            );
        }
    }
}

#[test]
fn each_folder_uses_only_those_above_it_in_the_architecture() {
    let page = read(root(), "docs/architecture.md");
    let first_cells =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |")).map(|cells| cells.0);
    let layers: Vec<&str> = first_cells.flat_map(|cell| cell.split("`, `")).collect();
    let entries = fs::read_dir(root().join("src")).unwrap();
    assert_eq!(layers.len(), entries.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count());
    for (place, layer) in layers.iter().enumerate() {
        for (path, code) in files(&format!("src/{layer}"), "rs") {
            // Tests may use anything, and `reference.rs` is nothing else.
            if path.ends_with("reference.rs") {
                continue;
            }
            let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lower = layers[place + 1..].iter().find(|lower| code.contains(&format!("crate::{lower}")));
            assert!(lower.is_none(), "{} uses {lower:?}", path.display());
        }
    }
}
