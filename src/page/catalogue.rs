//! What comes with gioco: the games, the reference, and the words for its limits.

use serde_json::{Value as Json, json};

use super::MEMORY_MIB;
use super::console::Problem;
use crate::builtins::TOPICS;
use crate::builtins::modules::MODULES;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::limits::{Limit, MIB};
use crate::interpreter::bundled;
use crate::runtime::builtin::Builtin;
use crate::syntax::foreign;
use crate::syntax::keywords::KEYWORDS;

/// What a beginner looks for, where an entry's own text has other words.
const SOUGHT_AS: [(&str, &str); 8] = [
    ("casuale", "numero a caso, dado"),
    ("leggi", "chiedere, domanda, tastiera"),
    ("leggi_intero", "chiedere un numero"),
    ("pausa", "aspettare, tempo"),
    ("scrivi_file", "salvare, record, punteggio"),
    ("schermo.tasto", "frecce, tastiera, muovere, videogioco"),
    ("schermo.scrivi_a", "posizione, muovere, videogioco"),
    ("schermo.pulisci", "cancellare, videogioco"),
];

pub fn catalogue() -> Json {
    let games = bundled::games().into_iter().filter(|(_, path)| *path != bundled::MERCANTE);
    let games = games.map(|(name, path)| {
        let (summary, text) = (bundled::summary(path), bundled::text(path));
        json!({ "name": name, "summary": summary, "text": text })
    });
    // The browser's own stack or memory may end before gioco's count of them does.
    let limit = |limit: Limit| Problem::of(&Diagnostic::from(limit).into(), None);
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "games": games.collect::<Vec<_>>(),
        "reference": reference(),
        "outOfStack": limit(Limit::Nesting),
        "outOfMemory": limit(Limit::Memory { bytes: MEMORY_MIB * MIB }),
    })
}

fn reference() -> Vec<Json> {
    let keywords =
        KEYWORDS.iter().map(|keyword| entry(&keyword.words.join(", "), keyword.help, keyword.example));
    let mut topics = vec![topic("Parole chiave", "", keywords.collect())];
    topics.extend(TOPICS.iter().map(|known| topic(known.title, "", known.iter().map(of_builtin).collect())));
    for module in &MODULES {
        let members = bundled::members_of(module.name).into_iter().map(|(signature, help)| {
            let example = help.example.map(|code| format!("importa \"{}\"\n{code}", module.name));
            entry(&format!("{}.{signature}", module.name), &help.text, &example.unwrap_or_default())
        });
        topics.push(topic(&format!("Modulo {}", module.name), module.about, members.collect()));
    }
    topics
}

fn of_builtin(Builtin { signature, help, example, .. }: &Builtin) -> Json {
    let marked = |mark: &str, text: &str| -> String {
        text.lines().map(|line| format!("\n# {mark} {line}")).collect()
    };
    let example =
        format!("{}{}{}", example.code, marked("ingresso:", example.input), marked("=>", example.output));
    entry(&signature.to_string(), help, &example)
}

fn topic(title: &str, about: &str, entries: Vec<Json>) -> Json {
    json!({ "title": title, "about": about, "entries": entries })
}

fn entry(heading: &str, text: &str, example: &str) -> Json {
    let name = heading.split('(').next().unwrap_or_default();
    let own = SOUGHT_AS.iter().filter(|(known, _)| *known == name).map(|&(_, words)| words);
    let aliases: Vec<&str> = own.chain(foreign::names_of(name)).collect();
    json!({ "heading": heading, "text": text, "example": example, "aliases": aliases.join(" ") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sought_word_leads_to_an_entry() {
        let reference = Json::from(reference()).to_string();
        for (name, words) in SOUGHT_AS {
            assert!(reference.contains(&format!("\"aliases\":\"{words}")), "{name}");
        }
    }
}
