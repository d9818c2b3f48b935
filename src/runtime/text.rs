//! Texts: immutable, indexed by character in constant time, and cheap to append to.
//!
//! One of up to eight bytes lives in the value itself, so single characters and most words never
//! touch the heap. A longer one is the first so many bytes of a buffer. Appending to a text that
//! ends where its buffer ends just extends the buffer: the old text is still its own prefix, and
//! `t += c` in a loop takes linear time.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Deref;

use super::Value;
use super::characters::{CharacterIndex, width};
use super::heap::{Handle, Heap, Object};

/// A length in bytes must fit beside the handle.
pub const MAX_TEXT_BYTES: usize = u32::MAX as usize;
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// UTF-8 without NUL, from the low byte up, padded with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShortText(pub(super) u64);

impl ShortText {
    #[inline]
    pub fn new(text: &str) -> Option<ShortText> {
        let fits = text.len() <= 8 && !text.as_bytes().contains(&0);
        fits.then(|| ShortText(text.bytes().rev().fold(0, |bits, byte| bits << 8 | u64::from(byte))))
    }

    /// The first character of some UTF-8, unless it is NUL.
    #[inline]
    pub(super) fn first_of(bytes: &[u8]) -> Option<ShortText> {
        let bits = match *bytes {
            [0, ..] | [] => return None,
            [first @ ..0x80, ..] => first.into(),
            [first @ ..0xE0, second, ..] => u16::from_le_bytes([first, second]).into(),
            _ => bytes[..width(bytes[0])].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        };
        Some(ShortText(bits))
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        8 - self.0.leading_zeros() as usize / 8
    }

    #[inline]
    pub fn join(self, other: ShortText) -> Option<ShortText> {
        (self.len() + other.len() <= 8)
            .then(|| ShortText(self.0 | other.0.unbounded_shl(8 * self.len() as u32)))
    }

    #[inline]
    fn char_count(self) -> usize {
        let continuation_bytes = self.0 & !(self.0 << 1) & HIGH_BITS;
        if continuation_bytes == 0 {
            self.len()
        } else {
            self.len() - continuation_bytes.count_ones() as usize
        }
    }
}

/// A buffer's handle, and how many of its bytes are this text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LongText(u64);

impl LongText {
    fn new(buffer: Handle<Buffer>, length: usize) -> LongText {
        LongText((buffer.0 as u64) << 32 | length as u64)
    }

    /// The same text, in a copy of its buffer.
    pub(super) fn moved_to(self, buffer: Handle<Buffer>) -> LongText {
        LongText::new(buffer, self.len())
    }

    #[inline]
    pub(super) fn buffer(self) -> Handle<Buffer> {
        Handle::new((self.0 >> 32) as usize)
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0 as u32 as usize
    }
}

#[derive(Clone, Default)]
pub struct Buffer {
    text: String,
    chars: u32,
    /// Never used while the text is ASCII.
    index: RefCell<CharacterIndex>,
    /// Only the result of a join grows, so a literal never keeps a huge tail alive.
    can_grow: bool,
}

impl Object for Buffer {
    fn buffer_bytes(&self) -> usize {
        self.text.capacity()
            + if self.is_ascii() { 0 } else { CharacterIndex::bytes_for(self.chars as usize) }
    }
}

impl Buffer {
    #[inline]
    fn is_ascii(&self) -> bool {
        self.chars as usize == self.text.len()
    }

    /// The offset of a character; the buffer's length for the one past the last.
    #[inline]
    fn offset(&self, index: usize) -> Option<usize> {
        match index.cmp(&(self.chars as usize)) {
            Ordering::Less if self.is_ascii() => Some(index),
            Ordering::Less => Some(self.index.borrow_mut().offset(self.text.as_bytes(), index)),
            Ordering::Equal => Some(self.text.len()),
            Ordering::Greater => None,
        }
    }

    #[inline]
    fn chars_before(&self, offset: usize) -> usize {
        match offset {
            _ if offset == self.text.len() => self.chars as usize,
            _ if self.is_ascii() => offset,
            _ => self.index.borrow_mut().count_before(self.text.as_bytes(), offset),
        }
    }
}

/// A text's characters, wherever they are kept.
#[derive(Clone, Copy)]
pub enum Str<'a> {
    Short([u8; 8], usize),
    Long(&'a str),
}

impl Str<'_> {
    /// Cheaper than going through `str`, which checks a short text's encoding.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Str::Short(bytes, length) => &bytes[..*length],
            Str::Long(text) => text.as_bytes(),
        }
    }
}

impl Deref for Str<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Str::Short(..) => {
                std::str::from_utf8(self.as_bytes()).expect("a short text is made from whole characters")
            }
            Str::Long(text) => text,
        }
    }
}

impl Heap {
    #[inline]
    pub fn text(&self, value: Value) -> Option<Str<'_>> {
        match value {
            Value::Short(short) => Some(Str::Short(short.0.to_le_bytes(), short.len())),
            Value::Long(long) => Some(Str::Long(&self[long.buffer()].text[..long.len()])),
            _ => None,
        }
    }

    pub(super) fn new_text(&mut self, text: String) -> Value {
        self.store(Buffer { chars: text.chars().count() as u32, text, ..Buffer::default() })
    }

    /// Two texts as one, in a buffer that can grow.
    pub(super) fn join_texts(&mut self, head: Value, tail: Value) -> Value {
        let parts = [head, tail].map(|part| self.text(part).unwrap_or(Str::Long("")));
        let chars = [head, tail].into_iter().filter_map(|part| self.char_count(part)).sum::<usize>() as u32;
        self.store(Buffer {
            text: [&*parts[0], &*parts[1]].concat(),
            chars,
            can_grow: true,
            ..Buffer::default()
        })
    }

    fn store(&mut self, buffer: Buffer) -> Value {
        if let Some(short) = ShortText::new(&buffer.text) {
            return Value::Short(short);
        }
        let length = buffer.text.len();
        Value::Long(LongText::new(self.allocate(|slot| *slot = buffer), length))
    }

    #[inline]
    pub fn char_count(&self, value: Value) -> Option<usize> {
        match value {
            Value::Short(short) => Some(short.char_count()),
            Value::Long(long) => Some(self[long.buffer()].chars_before(long.len())),
            _ => None,
        }
    }

    /// The offset in bytes of a text's character, or of its end.
    pub(super) fn char_offset(&self, value: Value, index: usize) -> Option<usize> {
        match value {
            Value::Long(long) => self[long.buffer()].offset(index).filter(|&offset| offset <= long.len()),
            _ => {
                let text = self.text(value)?;
                text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(index)
            }
        }
    }

    /// The character at an index, where that needs no allocation.
    #[inline]
    pub(super) fn short_at(&self, value: Value, index: usize) -> Option<Value> {
        let character = match value {
            Value::Short(short) if short.0 & HIGH_BITS == 0 => {
                ShortText::first_of(short.0.to_le_bytes().get(index..)?)
            }
            Value::Short(short) => {
                let bytes = short.0.to_le_bytes();
                let offset = (0..index).try_fold(0, |offset, _| Some(offset + width(*bytes.get(offset)?)))?;
                ShortText::first_of(bytes.get(offset..)?)
            }
            Value::Long(long) => {
                let buffer = &self[long.buffer()];
                ShortText::first_of(buffer.text.as_bytes().get(buffer.offset(index)?..long.len())?)
            }
            _ => None,
        };
        character.map(Value::Short)
    }

    /// The buffer that `value` ends, if it can be extended, and the room that is left in it.
    pub(super) fn growing_end(&self, value: Value) -> Option<(Handle<Buffer>, usize)> {
        let Value::Long(long) = value else { return None };
        let Buffer { text, can_grow, .. } = &self[long.buffer()];
        (*can_grow && text.len() == long.len()).then(|| (long.buffer(), text.capacity() - text.len()))
    }

    /// Appends where that needs no allocation.
    #[inline]
    pub(super) fn append_short(&mut self, value: Value, tail: ShortText) -> Option<Value> {
        let (handle, _) = self.growing_end(value).filter(|&(_, spare)| tail.len() <= spare)?;
        let (buffer, bytes) = (&mut self[handle], tail.0.to_le_bytes());
        match bytes[..tail.len()] {
            [ascii] => buffer.text.push(char::from(ascii & 0x7F)),
            [first @ 0xC0..=0xDF, second] => {
                buffer.text.push(char::from_u32(u32::from(first & 0x1F) << 6 | u32::from(second & 0x3F))?)
            }
            _ => buffer.text.push_str(&Str::Short(bytes, tail.len())),
        }
        buffer.chars += tail.char_count() as u32;
        Some(Value::Long(LongText::new(handle, buffer.text.len())))
    }

    /// Appends to a buffer, after making `room` more bytes of it, and gives all of it as a text.
    pub(super) fn extend_text(&mut self, handle: Handle<Buffer>, tail: &str, room: usize) -> Value {
        self.grow(handle, |buffer| {
            buffer.text.reserve_exact(room);
            buffer.text.push_str(tail);
            buffer.chars += tail.chars().count() as u32;
            Value::Long(LongText::new(handle, buffer.text.len()))
        })
    }
}
