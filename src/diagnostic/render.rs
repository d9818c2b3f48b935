//! Draws a miette diagnostic in Italian.
//!
//! miette's own handlers write English words, count columns in bytes, pass control characters on
//! to the terminal and cannot show a very long line.

use std::fmt::{self, Formatter};

use miette::{Diagnostic, LabeledSpan, ReportHandler, Severity, SourceCode};
use unicode_width::UnicodeWidthStr;

use super::text::{fitted, harmless, wrapped};

/// How many characters of a long line are shown on each side of the start of a label.
const WINDOW_BEFORE: usize = 60;
const WINDOW_AFTER: usize = 70;
/// On a narrower terminal lines are left to wrap.
const LEAST_ROOM: usize = 16;

const BOLD: &str = "1";
const RED: &str = "1;31";
const YELLOW: &str = "1;33";
const BLUE: &str = "34";
const GREEN: &str = "1;32";

pub struct ItalianHandler {
    pub colour: bool,
    /// How many columns a line may take, if there is a limit.
    pub width: Option<usize>,
}

/// A label with the line that it starts on, cut at the label's ends.
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
    label: String,
    primary: bool,
}

impl ReportHandler for ItalianHandler {
    fn debug(&self, diagnostic: &dyn Diagnostic, f: &mut Formatter) -> fmt::Result {
        let message = visible(&diagnostic.to_string());
        let (heading, colour) = match diagnostic.severity() {
            Some(Severity::Advice) => return writeln!(f, "  {}", self.paragraph(&message, 2)),
            Some(Severity::Warning) => ("avviso", YELLOW),
            _ => ("errore", RED),
        };
        let message =
            if self.width.is_some() { self.paragraph(&message, heading.len() + 2) } else { message };
        writeln!(f, "{}: {}", self.paint(heading, colour), self.paint(&message, BOLD))?;
        if let (Some(source), Some(labels)) = (diagnostic.source_code(), diagnostic.labels()) {
            self.excerpts(labels.filter_map(|label| excerpt(source, &label)).collect(), colour, f)?;
        }
        if let Some(help) = diagnostic.help() {
            let help = self.paragraph(&visible(&help.to_string()), "  aiuto: ".len());
            writeln!(f, "  {}: {help}", self.paint("aiuto", GREEN))?;
        }
        for related in diagnostic.related().into_iter().flatten() {
            if related.severity() != Some(Severity::Advice) {
                writeln!(f)?;
            }
            self.debug(related, f)?;
        }
        Ok(())
    }
}

impl ItalianHandler {
    fn paint(&self, text: &str, colour: &str) -> String {
        if self.colour { format!("\x1B[{colour}m{text}\x1B[0m") } else { text.into() }
    }

    /// The columns that are left after a margin.
    fn room(&self, margin: usize) -> Option<usize> {
        self.width.map(|width| width.saturating_sub(margin).max(LEAST_ROOM))
    }

    /// For a text that starts after `margin` columns, and goes on under its start.
    fn paragraph(&self, text: &str, margin: usize) -> String {
        let lines = self.room(margin).map_or(text.into(), |room| wrapped(text, room).join("\n"));
        lines.replace('\n', &format!("\n{}", " ".repeat(margin)))
    }

    fn excerpts(&self, mut excerpts: Vec<Excerpt>, colour: &str, f: &mut Formatter) -> fmt::Result {
        let Some(Excerpt { file, line, column, .. }) = excerpts.first() else { return Ok(()) };
        let width = excerpts.iter().map(|excerpt| excerpt.line.to_string().len()).max().unwrap_or(1) + 1;
        let margin = |left: &str, bar: &str| self.paint(&format!("{left:>width$} {bar}"), BLUE);
        writeln!(f, "{} {}:{line}:{column}", margin("", "╭─"), visible(file))?;
        excerpts.sort_by_key(|excerpt| (excerpt.line, excerpt.column));
        let room = self.room(width + " │ ".width()).unwrap_or(usize::MAX);
        let (mut last_line, mut last_text) = (0, String::new());
        for excerpt in excerpts {
            let excerpt = excerpt.within(room);
            let (line, text) = (excerpt.line, excerpt.text());
            if line != last_line || text != last_text {
                if last_line > 0 && line > last_line + 1 {
                    writeln!(f, "{}", margin("", "┆"))?;
                }
                writeln!(f, "{} {}", margin(&line.to_string(), "│"), text.trim_end())?;
            }
            (last_line, last_text) = (line, text);
            for row in self.underline(&excerpt, colour, room) {
                writeln!(f, "{} {row}", margin("", "│"))?;
            }
        }
        Ok(())
    }

    /// The marks under an excerpt, with the label beside them if it fits and below them if not.
    fn underline(&self, excerpt: &Excerpt, colour: &str, room: usize) -> Vec<String> {
        let Excerpt { before, marked, label, primary, .. } = excerpt;
        let (mark, colour) = if *primary { ("^", colour) } else { ("-", BLUE) };
        let indent = " ".repeat(before.width());
        let marks = mark.repeat(marked.width().max(1));
        let has_room_beside = indent.len() + marks.len() + label.width() < room || label.is_empty();
        if has_room_beside {
            return vec![indent + &self.paint(format!("{marks} {label}").trim_end(), colour)];
        }
        let mut rows = vec![indent + &self.paint(&marks, colour)];
        rows.extend(wrapped(label, room).iter().map(|line| self.paint(line, colour)));
        rows
    }
}

impl Excerpt {
    fn text(&self) -> String {
        format!("{}{}{}", self.before, self.marked, self.after)
    }

    /// Cut to so many columns. What is marked is cut last.
    fn within(self, room: usize) -> Excerpt {
        let reversed = |text: &str| text.chars().rev().collect::<String>();
        let beside_the_mark = room.saturating_sub(self.marked.width().max(1) + 1);
        let room_before =
            beside_the_mark.saturating_sub(self.after.width()).max(beside_the_mark / 2).max(room / 4);
        let before = reversed(&fitted(&reversed(&self.before), room_before));
        let marked = fitted(&self.marked, room.saturating_sub(before.width()));
        let room_after = room.saturating_sub(before.width() + marked.width());
        let after = if room_after == 0 { String::new() } else { fitted(&self.after, room_after) };
        Excerpt { before, marked, after, ..self }
    }
}

fn excerpt(source: &dyn SourceCode, label: &LabeledSpan) -> Option<Excerpt> {
    let contents = source.read_span(label.inner(), 0, 0).ok()?;
    let line = std::str::from_utf8(contents.data()).ok()?.split('\n').next()?;
    let (before, rest) = line.split_at_checked(label.offset() - contents.span().offset())?;
    let column = before.chars().count() + 1;
    let before = match before.char_indices().nth_back(WINDOW_BEFORE) {
        Some((cut, _)) => format!("…{}", &before[cut..]),
        None => before.into(),
    };
    let (rest, ellipsis) =
        rest.char_indices().nth(WINDOW_AFTER).map_or((rest, ""), |(cut, _)| (&rest[..cut], "…"));
    let (marked, after) = rest.split_at_checked(label.len().min(rest.len()))?;
    Some(Excerpt {
        file: contents.name()?.into(),
        line: contents.line() + 1,
        column,
        before: visible(&before),
        marked: visible(marked),
        after: visible(after) + ellipsis,
        label: visible(label.label().unwrap_or_default()),
        primary: label.primary(),
    })
}

fn visible(text: &str) -> String {
    harmless(&text.replace('\t', "    "))
}
