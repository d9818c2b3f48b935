use crate::builtins;
use crate::syntax::keywords;
use crate::syntax::tokens::{Kind, Token, tokens};

const DIM: &str = "2";
const KEYWORD: &str = "1;35";
const BUILTIN: &str = "36";
const NUMBER: &str = "33";
const TEXT: &str = "32";

fn coloured(text: &str, colour: &str) -> String {
    format!("\x1B[{colour}m{text}\x1B[0m")
}

pub fn highlight(code: &str) -> String {
    let (mut painted, mut done) = (String::new(), 0);
    let mut after_value = false;
    for token in tokens(code, 0) {
        // A word that could be a name is a keyword where no name could stand: right after a value.
        let is_keyword =
            keywords::is_reserved(token.text) || after_value && keywords::find(token.text).is_some();
        if let Some(colour) = if is_keyword { Some(KEYWORD) } else { colour_of(&token, code) } {
            painted.extend([&code[done..token.start], &coloured(token.text, colour)]);
            done = token.end();
        }
        after_value = token.ends_value() && !(is_keyword && token.is_name()) && !token.is("ogni");
    }
    painted + &code[done..]
}

fn colour_of(token: &Token, code: &str) -> Option<&'static str> {
    match token.kind {
        Kind::Number => Some(NUMBER),
        Kind::Text | Kind::UnclosedText => Some(TEXT),
        Kind::Comment => Some(DIM),
        Kind::Word if token.is("ogni") => Some(KEYWORD),
        Kind::Word if code[token.end()..].starts_with('(') => builtins::find(token.text).map(|_| BUILTIN),
        _ => None,
    }
}
