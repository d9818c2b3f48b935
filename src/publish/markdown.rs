//! A statement's Markdown as HTML that loads nothing and runs nothing.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use super::formulas;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::shortened;
use crate::exercise::edition::Prepared;
use crate::exercise::pictures::Pictures;

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_MATH);

/// About what will not look as its author meant it to.
pub fn warnings(Prepared { task, .. }: &Prepared) -> Vec<Diagnostic> {
    let unread = |formula: String| {
        Diagnostic::warning(format!(
            "non riesco a leggere la formula `{}`, che resta come è scritta",
            shortened(&formula, 100)
        ))
        .help("le formule sono in LaTeX: in un testo `r\"…\"` barre e graffe si scrivono come sono")
    };
    unread_formulas(&task.statement).into_iter().map(unread).collect()
}

fn unread_formulas(markdown: &str) -> Vec<String> {
    formulas::settled(markdown, OPTIONS).unread
}

pub fn to_html(markdown: &str, pictures: &Pictures) -> String {
    let markdown = formulas::settled(markdown, OPTIONS).markdown;
    let formula = |latex: &str, is_display| {
        formulas::mathml(latex, is_display)
            .map_or(Event::Text(format!("${latex}$").into()), |mathml| Event::InlineHtml(mathml.into()))
    };
    let is_web =
        |address: &str| ["http://", "https://", "mailto:"].iter().any(|scheme| address.starts_with(scheme));
    let (mut kept_link, mut kept_images) = (false, Vec::new());
    let events = Parser::new_ext(&markdown, OPTIONS).filter_map(|event| {
        Some(match event {
            Event::Html(raw) | Event::InlineHtml(raw) => Event::Text(raw),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::InlineMath(latex) if kept_images.is_empty() => formula(&latex, false),
            Event::DisplayMath(latex) if kept_images.is_empty() => formula(&latex, true),
            // An image that is not at hand leaves its description, and a link of another kind its words.
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let picture = pictures.get(&*dest_url);
                kept_images.push(picture.is_some());
                Event::Start(Tag::Image { link_type, dest_url: (&**picture?).into(), title, id })
            }
            Event::End(TagEnd::Image) => return kept_images.pop()?.then_some(event),
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                kept_link = is_web(dest_url);
                return kept_link.then_some(event);
            }
            Event::End(TagEnd::Link) if !kept_link => return None,
            // The page's own headings are above these.
            Event::Start(Tag::Heading { .. }) => Event::Start(Tag::Heading {
                level: HeadingLevel::H3,
                id: None,
                classes: Vec::new(),
                attrs: Vec::new(),
            }),
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H3)),
            other => other,
        })
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

#[cfg(test)]
mod tests {
    fn to_html(markdown: &str) -> String {
        super::to_html(markdown, &Default::default())
    }

    #[test]
    fn only_a_clear_formula_becomes_mathml() {
        for formula in [
            "$x$",
            "$n > 0$",
            "$x^2 + 1$",
            r"$\frac{a}{b}$",
            "$$a_i = 2 * i$$",
            "$3 + 4$",
            "$(101)_2$",
            "$5 per $a^2$",
            "$sin(x)$",
        ] {
            assert_eq!(to_html(&format!("Sia {formula}, e poi.")).matches("<math").count(), 1, "{formula}");
        }
        let prices = [
            "$5 e $10",
            "5$ o 10$",
            "$5-$10",
            "tra $5 e 10$",
            "5$/kg e 7$/kg",
            "$5, $6,$7",
            "$5 al chilo, $x",
            "US$5+US$",
            "$HOME/$USER",
            "$5$",
        ];
        for price in prices {
            assert_eq!(to_html(price), format!("<p>{price}</p>\n"));
        }
        assert_eq!(
            to_html("$5 **per** tutti$ `$x$`"),
            "<p>$5 <strong>per</strong> tutti$ <code>$x$</code></p>\n"
        );
    }

    #[test]
    fn a_formula_runs_nothing_and_one_that_cannot_be_read_stays_text() {
        assert!(!to_html(r"$\text{<script>f()</script>} < b$").contains("<script"));
        assert_eq!(to_html(r"$\frazione{a}$"), "<p>$\\frazione{a}$</p>\n");
        assert_eq!(super::unread_formulas(r"$\frazione{a}$ e $x$"), [r"$\frazione{a}$"]);
    }

    #[test]
    fn raw_html_scripts_and_images_stay_text() {
        assert_eq!(to_html("a <b>x</b> **y**"), "<p>a &lt;b&gt;x&lt;/b&gt; <strong>y</strong></p>\n");
        assert_eq!(to_html("<script>f()</script>"), "<p>&lt;script&gt;f()&lt;/script&gt;</p>\n");
        assert_eq!(to_html("[a](javascript:f()) ![b](http://example.org/b.png)"), "<p>a b</p>\n");
        assert_eq!(to_html("[a](https://example.org)"), "<p><a href=\"https://example.org\">a</a></p>\n");
    }
}
