//! A statement's Markdown as HTML that loads nothing and runs nothing.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

pub fn to_html(markdown: &str) -> String {
    let is_web =
        |address: &str| ["http://", "https://", "mailto:"].iter().any(|scheme| address.starts_with(scheme));
    let mut kept_link = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        .filter_map(|event| {
            Some(match event {
                Event::Html(raw) | Event::InlineHtml(raw) => Event::Text(raw),
                Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
                Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
                // An image leaves its description, and a link of another kind its words.
                Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => return None,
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
    use super::to_html;

    #[test]
    fn raw_html_scripts_and_images_stay_text() {
        assert_eq!(to_html("a <b>x</b> **y**"), "<p>a &lt;b&gt;x&lt;/b&gt; <strong>y</strong></p>\n");
        assert_eq!(to_html("<script>f()</script>"), "<p>&lt;script&gt;f()&lt;/script&gt;</p>\n");
        assert_eq!(to_html("[a](javascript:f()) ![b](http://example.org/b.png)"), "<p>a b</p>\n");
        assert_eq!(to_html("[a](https://example.org)"), "<p><a href=\"https://example.org\">a</a></p>\n");
    }
}
