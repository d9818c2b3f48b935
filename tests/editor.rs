//! The editor extension must know exactly the grammar's keywords.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::{read, root};

fn json(name: &str) -> Value {
    serde_json::from_str(&read(&root().join("editors/vscode"), name)).unwrap()
}

#[test]
fn the_highlighted_keywords_are_the_grammars() {
    let grammar = include_str!("../grammar/gioco.pest");
    let keywords: BTreeSet<&str> = grammar
        .split("^\"")
        .skip(1)
        .map(|rest| rest.split_once('"').unwrap().0)
        .filter(|word| word.starts_with(char::is_alphabetic))
        .collect();

    let contributed = &json("package.json")["contributes"];
    let highlighter = json(contributed["grammars"][0]["path"].as_str().unwrap());
    let patterns = highlighter["repository"]["keyword"]["patterns"].as_array().unwrap();
    let alternatives = patterns.iter().map(|pattern| {
        pattern["match"].as_str().unwrap().split_once(r"\b(").unwrap().1.split_once(')').unwrap().0
    });
    assert_eq!(alternatives.flat_map(|words| words.split('|')).collect::<BTreeSet<_>>(), keywords);
    assert_eq!(
        json(contributed["languages"][0]["configuration"].as_str().unwrap())["comments"]["lineComment"],
        "#"
    );
}
