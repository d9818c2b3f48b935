//! The lines of the entry being edited, and what each key does to them.
//!
//! Lines are kept without their indentation, which follows from the blocks that are open.

use crate::assist::Entry;
use crate::source::normalize;
use crate::system::keyboard::Key;

pub const INDENT: &str = "    ";
/// Someone who cannot find the missing `fine` presses Enter until something happens.
const BLANK_LINES_TO_GIVE_UP: usize = 3;
/// A column that stands for the end of any line.
const LAST_COLUMN: usize = usize::MAX;

#[derive(Clone)]
pub struct Block {
    lines: Vec<String>,
    row: usize,
    /// An offset into that row's line.
    cursor: usize,
}

/// What a key asks for beyond the block itself.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    None,
    Run,
    Older,
    Newer,
}

impl Block {
    /// A block of this text, with the cursor at its end.
    pub fn new(text: &str) -> Block {
        let mut block = Block { lines: vec![String::new()], row: 0, cursor: 0 };
        block.set_line(text, text.len());
        block
    }

    pub fn row(&self) -> usize {
        self.row
    }

    pub fn is_one_line(&self) -> bool {
        self.lines.len() == 1
    }

    /// The cursor's line, on each side of it.
    pub fn line(&self) -> (&str, &str) {
        self.lines[self.row].split_at(self.cursor)
    }

    /// Replaces the cursor's line with one or more.
    pub fn set_line(&mut self, text: &str, cursor: usize) {
        let before = normalize(&text[..cursor]);
        self.lines.splice(self.row..=self.row, normalize(text).split('\n').map(String::from));
        self.row += before.matches('\n').count();
        self.cursor =
            self.lines[self.row].floor_char_boundary(before.rsplit('\n').next().map_or(0, str::len));
        self.drop_margins();
    }

    fn drop_margins(&mut self) {
        let mut entry = Entry::default();
        for (row, line) in self.lines.iter_mut().enumerate() {
            let margin = if entry.is_in_text() { 0 } else { line.len() - line.trim_start().len() };
            line.drain(..margin);
            if row == self.row {
                self.cursor = self.cursor.saturating_sub(margin);
            }
            entry.add_line(line);
        }
    }

    pub fn indented(&self) -> Vec<String> {
        let mut entry = Entry::default();
        let indented = |line: &String| {
            let indented = INDENT.repeat(if entry.is_in_text() { 0 } else { entry.depth_for(line) }) + line;
            entry.add_line(line);
            indented
        };
        self.lines.iter().map(indented).collect()
    }

    pub fn press(&mut self, key: Key) -> Request {
        let (is_first, is_last) = (self.row == 0, self.row + 1 == self.lines.len());
        match key {
            Key::Enter if is_last && self.is_ready() => return Request::Run,
            Key::Enter if is_last => self.split_at(self.lines[self.row].len()),
            Key::Enter | Key::AltEnter => self.split_at(self.cursor),
            Key::Up if is_first => return Request::Older,
            Key::Down if is_last => return Request::Newer,
            Key::Up => self.move_to(self.row - 1, self.column_kept()),
            Key::Down => self.move_to(self.row + 1, self.column_kept()),
            Key::Left | Key::Backspace if is_first => {}
            Key::Right | Key::Delete if is_last => {}
            Key::Left => self.move_to(self.row - 1, LAST_COLUMN),
            Key::Right => self.move_to(self.row + 1, 0),
            Key::Backspace => self.join_after(self.row - 1),
            Key::Delete => self.join_after(self.row),
        }
        Request::None
    }

    /// From the end of a line the cursor goes to the end of the next, where Enter adds a line.
    fn column_kept(&self) -> usize {
        let (before, after) = self.line();
        if after.is_empty() { LAST_COLUMN } else { before.chars().count() }
    }

    fn move_to(&mut self, row: usize, column: usize) {
        let line = &self.lines[row];
        (self.row, self.cursor) =
            (row, line.char_indices().nth(column).map_or(line.len(), |(offset, _)| offset));
    }

    fn split_at(&mut self, offset: usize) {
        let (before, after) = self.lines[self.row].split_at(offset);
        self.set_line(&format!("{before}\n{after}"), offset + 1);
    }

    fn join_after(&mut self, row: usize) {
        let next = self.lines.remove(row + 1);
        self.move_to(row, LAST_COLUMN);
        self.lines[row] += &next;
    }

    fn is_ready(&self) -> bool {
        let mut entry = Entry::default();
        let is_whole = entry.add_line(&self.lines.join("\n"));
        let blank_lines = self.lines.iter().rev().take_while(|line| line.is_empty()).count();
        let is_given_up = blank_lines >= BLANK_LINES_TO_GIVE_UP && !entry.is_in_text();
        is_whole || is_given_up || (self.is_one_line() && entry.is_hopeless())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(block: &Block) -> String {
        let mut lines = block.indented();
        let cursor = lines[block.row].len() - block.line().1.len();
        lines[block.row].insert(cursor, '|');
        lines.join("\n")
    }

    #[test]
    fn lines_are_split_joined_and_indented_again() {
        let mut block = Block::new("se città\nstampa(1)\n  fine");
        for (key, expected) in [
            (Key::Up, "se città\n    stampa(1)|\nfine"),
            (Key::Enter, "se città\n    stampa(1)\n    |\nfine"),
            (Key::Backspace, "se città\n    stampa(1)|\nfine"),
            (Key::Up, "se città|\n    stampa(1)\nfine"),
            (Key::Right, "se città\n    |stampa(1)\nfine"),
            (Key::Down, "se città\n    stampa(1)\n|fine"),
        ] {
            assert_eq!((block.press(key), &*shown(&block)), (Request::None, expected));
        }
        assert_eq!((block.press(Key::Down), block.press(Key::Enter)), (Request::Newer, Request::Run));
    }

    #[test]
    fn a_long_text_keeps_its_own_margins() {
        assert_eq!(
            shown(&Block::new("se x\n\tt = \"\"\"\n  a\n \"\"\"")),
            "se x\n    t = \"\"\"\n  a\n \"\"\"|"
        );
    }
}
