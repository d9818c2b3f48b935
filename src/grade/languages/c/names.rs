//! What can be told from a C file's tokens alone: what it defines, includes and uses.

use crate::grade::languages::reachable;

const TYPES: [&str; 10] =
    ["int", "char", "long", "short", "float", "double", "bool", "unsigned", "size_t", "void"];

struct Token<'a> {
    text: &'a str,
    line: usize,
    /// The function in whose body it is.
    owner: Option<&'a str>,
}

/// Words and single signs, without comments or quoted text.
fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), source, 1);
    while let Some(first) = rest.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n'),
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map(|end| end + 4),
            '"' | '\'' => {
                let mut is_escaped = true;
                let ends = |c| {
                    !std::mem::take(&mut is_escaped) && {
                        is_escaped = c == '\\';
                        c == first || c == '\n'
                    }
                };
                rest.find(ends).map(|end| end + 1)
            }
            _ if is_word(first) => rest.find(|c| !is_word(c)),
            _ => Some(first.len_utf8()),
        };
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        if !first.is_whitespace() && (is_word(first) || text.len() == 1) {
            tokens.push(Token { text, line, owner: None });
        }
        (rest, line) = (after, line + text.matches('\n').count());
    }
    assign_owners(&mut tokens);
    tokens
}

/// A body is a `{` after a `)` at the top level, and its name comes before the matching `(`.
fn assign_owners<'a>(tokens: &mut [Token<'a>]) {
    let (mut braces, mut brackets, mut previous) = (0_usize, 0_usize, "");
    let (mut called, mut owner) = ("", None);
    for token in tokens {
        match token.text {
            "(" if braces == 0 && brackets == 0 => (called, brackets) = (previous, 1),
            "(" => brackets += 1,
            ")" => brackets = brackets.saturating_sub(1),
            "{" if braces == 0 && previous == ")" => (owner, braces) = (Some(called), 1),
            "{" => braces += 1,
            "}" => braces = braces.saturating_sub(1),
            _ => {}
        }
        owner = owner.filter(|_| braces > 0);
        (token.owner, previous) = (owner, token.text);
    }
}

pub fn defines(source: &str, function: &str) -> bool {
    tokens(source).iter().any(|token| token.owner == Some(function))
}

/// Whether `main` is written so that its exit status means something.
pub fn has_int_main(source: &str) -> bool {
    tokens(source).windows(2).any(|pair| pair[0].text == "int" && pair[1].text == "main")
}

/// Each header that is included, as written, with its line.
pub fn includes(source: &str) -> impl Iterator<Item = (&str, usize)> {
    source.lines().zip(1..).filter_map(|(text, line)| {
        let header = text.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        Some((header.strip_prefix(['"', '<'])?.split(['"', '>']).next()?, line))
    })
}

/// The first use of a forbidden name, in the code that `entry` reaches or else in all of it. The
/// student's own functions, macros and variables may have any name.
pub fn forbidden_use<'a>(
    source: &str,
    entry: Option<&str>,
    forbidden: &'a [String],
) -> Option<(&'a str, usize)> {
    let tokens = tokens(source);
    let functions: Vec<(&str, Vec<&str>)> = (tokens.chunk_by(|a, b| a.owner == b.owner))
        .filter_map(|body| Some((body[0].owner?, body.iter().map(|token| token.text).collect())))
        .collect();
    let reached = entry.map(|entry| reachable(entry, &functions));
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text);
    let counts =
        |token: &Token| token.owner.zip(reached.as_ref()).is_none_or(|(owner, all)| all.contains(&owner));

    let first_use = |name: &'a String| {
        let places: Vec<usize> = (0..tokens.len()).filter(|&place| text(place) == name).collect();
        let before = |place: usize| text(place.wrapping_sub(1));
        let is_own =
            functions.iter().any(|it| it.0 == name) || places.iter().any(|&place| before(place) == "define");
        let is_variable = places.iter().any(|&place| {
            text(place + 1) != "("
                && (TYPES.contains(&before(place)) || ["=", "["].contains(&text(place + 1)))
        });
        let is_use = |&&place: &&usize| {
            let is_header = before(place) == "<" && text(place + 1) == ".";
            !is_own && !is_header && counts(&tokens[place]) && (text(place + 1) == "(" || !is_variable)
        };
        let included = includes(source).find(|(header, _)| header == name).map(|(_, line)| line);
        Some((name.as_str(), included.or(places.iter().find(is_use).map(|&place| tokens[place].line))?))
    };
    forbidden.iter().filter_map(first_use).min_by_key(|&(_, line)| line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_of_use(source: &str, entry: Option<&str>) -> Option<usize> {
        forbidden_use(source, entry, &["qsort".into(), "sorted".into(), "goto".into()]).map(|(_, line)| line)
    }

    #[test]
    fn only_real_uses_are_forbidden() {
        assert_eq!(line_of_use("/* qsort */ int main() { puts(\"\\\" qsort()\"); // goto\n}", None), None);
        assert_eq!(line_of_use("int main() { int sorted = 0; while (!sorted) sorted = '\"'; }", None), None);
        assert_eq!(line_of_use("void qsort(int v[]) {} int main() { qsort(0); }", None), None);
        assert_eq!(line_of_use("\n#define ORDINA qsort\nint main() {}", None), Some(2));
        assert_eq!(line_of_use("int main() {\n\n goto fine; }", None), Some(3));
    }

    #[test]
    fn another_exercise_may_use_what_this_one_may_not() {
        let source = "void g() { qsort(); }\nvoid f() {}\nvoid h() { g(); }";
        assert_eq!((line_of_use(source, Some("f")), line_of_use(source, Some("h"))), (None, Some(1)));
    }
}
