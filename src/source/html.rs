//! The text and the tables of a page, as editors and school registers save them.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::normalize;

/// The tags that start a line.
const BLOCKS: [&str; 13] =
    ["p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "table"];
/// The tags whose contents are not shown.
const HIDDEN: [&str; 3] = ["script", "style", "title"];
/// A `colspan` adds that many cells to its row, so a huge one would fill the memory.
const MAX_COLUMN_SPAN: usize = 100;

enum Piece {
    Start { name: String, columns: usize },
    End(String),
    Text(String),
}

pub fn is_markup(text: &str) -> bool {
    let start = text.trim_start().chars().take(16).collect::<String>().to_lowercase();
    ["<!doctype", "<html", "<table", "<?xml", "<head", "<body", "<meta", "<style", "<div", "mime-version:"]
        .iter()
        .any(|opening| start.starts_with(opening))
}

fn pieces(html: &str) -> impl Iterator<Item = Piece> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut is_hidden = false;
    Tokenizer::new_with_emitter(html, emitter).filter_map(move |Ok(token)| match token {
        Token::StartTag(tag) => {
            let span = tag.attributes.get(&b"colspan"[..]).and_then(|span| text(span).parse().ok());
            let name = text(&tag.name);
            is_hidden = HIDDEN.contains(&&*name);
            Some(Piece::Start { name, columns: span.unwrap_or(1).clamp(1, MAX_COLUMN_SPAN) })
        }
        Token::EndTag(tag) => {
            is_hidden = false;
            Some(Piece::End(text(&tag.name)))
        }
        Token::String(string) if !is_hidden => Some(Piece::Text(text(&string))),
        _ => None,
    })
}

/// What the author typed, with its lines and its indentation.
pub fn text(html: &str) -> String {
    let mut text = String::new();
    let mut is_preformatted = false;
    let mut after_break = false;
    for piece in pieces(html) {
        match &piece {
            Piece::Start { name, .. } if name == "br" => text.push('\n'),
            Piece::Start { name, .. } | Piece::End(name) if BLOCKS.contains(&&**name) => {
                if name == "pre" {
                    is_preformatted = matches!(piece, Piece::Start { .. });
                }
                if !text.is_empty() && !text.ends_with('\n') {
                    text.push('\n');
                }
            }
            // Editors put a line end of their own after a tag that gives one.
            Piece::Text(words) if after_break && !is_preformatted => {
                text.push_str(words.strip_prefix('\n').unwrap_or(words));
            }
            Piece::Text(words) => text.push_str(words),
            _ => {}
        }
        after_break = !matches!(piece, Piece::Text(_)) && (text.is_empty() || text.ends_with('\n'));
    }
    normalize(&text.replace('\u{A0}', " ")).into_owned()
}

/// The cells of every row of every table, in order; `None` if they are more than `max_cells`.
pub fn rows(html: &str, max_cells: usize) -> Option<Vec<Vec<String>>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut cells_left = max_cells;
    let mut open_cell = None;
    for piece in pieces(html) {
        match (piece, rows.last_mut()) {
            (Piece::Start { name, .. }, _) if name == "tr" => {
                open_cell = None;
                rows.push(Vec::new());
            }
            (Piece::Start { name, columns }, Some(row)) if name == "td" || name == "th" => {
                cells_left = cells_left.checked_sub(columns)?;
                open_cell = Some(row.len());
                row.resize(row.len() + columns, String::new());
            }
            (Piece::End(name), _) if ["td", "th", "tr", "table"].contains(&&*name) => open_cell = None,
            (Piece::Start { name, .. }, Some(row))
                if let Some(cell) = open_cell
                    && (name == "br" || BLOCKS.contains(&&*name)) =>
            {
                row[cell].push(' ');
            }
            (Piece::Text(words), Some(row)) if let Some(cell) = open_cell => row[cell].push_str(&words),
            _ => {}
        }
    }
    Some(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_code_keeps_its_lines_and_indentation() {
        let code = "if a < 2 & b:\n    print(\"è\")\n";
        for html in [
            "<html><head><title>x</title></head><body><pre>if a &lt; 2 &amp; b:\n    print(\"è\")\n</pre>",
            "<p>if a &lt; 2 &amp; b:</p>\n<p>&nbsp; &nbsp; <span>print</span>(&quot;&egrave;&quot;)</p>",
            "<div>if a &lt; 2 &amp; b:<br />\n&nbsp;&nbsp;&nbsp;&nbsp;print(\"&#232;\")</div>",
        ] {
            assert_eq!(text(html), code, "{html}");
        }
    }

    #[test]
    fn a_table_gives_its_cells_even_without_closing_tags() {
        let html =
            "<style>td{}</style><TABLE><tr><td colspan=2>3A<td>x<tr><td>D&#39;Uno<br>Ada</td>fuori<td>";
        assert_eq!(rows(html, 5).unwrap(), [vec!["3A", "", "x"], vec!["D'Uno Ada", ""]]);
        assert_eq!(rows(html, 4), None);
    }
}
