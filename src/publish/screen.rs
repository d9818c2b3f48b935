//! Markdown for a terminal: wrapped paragraphs, lists, and code that stands out.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::diagnostic::text::{harmless, wrapped};
use crate::picture::{Colour, Style};

const CODE_INK: Colour = Colour([0, 150, 200]);

#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub has_colours: bool,
}

impl Screen {
    pub fn styled(self, style: Style, text: &str) -> String {
        if self.has_colours { style.applied(text) } else { text.into() }
    }

    /// Indented, and never wrapped.
    pub fn code(self, code: &str) -> String {
        let line = |line: &str| {
            let line = harmless(line);
            format!("    {}\n", self.styled(Style::in_ink(CODE_INK), &line))
        };
        code.lines().map(line).collect()
    }

    /// What is between backticks is code. `mark` goes before the first line.
    pub fn paragraph(self, mark: &str, text: &str) -> String {
        let (text, margin) = (harmless(text), mark.chars().count());
        let lines = wrapped(&text, self.columns.saturating_sub(margin)).join(&format!("\n{:margin$}", ""));
        if !self.has_colours || lines.matches('`').count() % 2 == 1 {
            return format!("{mark}{lines}\n");
        }
        let piece = |(place, piece): (usize, &str)| match place % 2 {
            0 => piece.into(),
            _ => Style::in_ink(CODE_INK).applied(piece),
        };
        format!("{mark}{}\n", lines.split('`').enumerate().map(piece).collect::<String>())
    }

    /// Each block is followed by a blank line.
    pub fn markdown(self, markdown: &str) -> String {
        let (mut page, mut text, mut mark) = (String::new(), String::new(), "");
        for event in Parser::new(markdown) {
            match event {
                Event::Text(piece) | Event::Html(piece) | Event::InlineHtml(piece) => text += &piece,
                Event::Code(code) => text += &format!("`{code}`"),
                Event::SoftBreak => text.push(' '),
                Event::HardBreak => text.push('\n'),
                Event::End(TagEnd::CodeBlock) => page += &(self.code(&std::mem::take(&mut text)) + "\n"),
                Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::HtmlBlock) => {
                    page += &(self.paragraph(std::mem::take(&mut mark), &std::mem::take(&mut text)) + "\n")
                }
                Event::Start(Tag::Item | Tag::CodeBlock(_)) | Event::End(TagEnd::Item) => {
                    if !text.is_empty() {
                        page += &self.paragraph(mark, &std::mem::take(&mut text));
                    }
                    mark = if event == Event::Start(Tag::Item) { "  • " } else { "" };
                }
                Event::End(TagEnd::List(_)) if !page.ends_with("\n\n") => page.push('\n'),
                _ => {}
            }
        }
        page
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_wrap_and_code_does_not() {
        let markdown = "Usa *sempre* `sia x`, e poi\nbasta \x1B.\n\n- uno due tre quattro\n- due\n\n```\nstampa(\"una riga lunga\")\n```";
        assert_eq!(
            Screen { columns: 20, has_colours: false }.markdown(markdown),
            "Usa sempre `sia x`,\ne poi basta ␛.\n\n  • uno due tre\n    quattro\n  • due\n\n    stampa(\"una riga lunga\")\n\n"
        );
    }
}
