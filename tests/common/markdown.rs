//! Reading the documents.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// Each fenced block: what follows its opening fence, and its text.
pub fn fenced_blocks(markdown: &str) -> Vec<(String, String)> {
    let events: Vec<Event> = pulldown_cmark::TextMergeStream::new(Parser::new(markdown)).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(heading))), Event::Text(code)] => {
            Some((heading.to_string(), code.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}
