//! Texts: immutable, indexed by character in constant time, and cheap to append to.
//!
//! One of up to eight bytes lives in the value itself, so single characters and most words never
//! touch the heap. A longer one is the first so many bytes of a buffer. Appending to a text that
//! ends where its buffer ends just extends the buffer: the old text is still its own prefix, and
//! `t += c` in a loop takes linear time.

use std::ops::Deref;

use super::Value;
use super::heap::{Handle, Heap, Object};

/// A length in bytes must fit beside the handle.
pub const MAX_TEXT_BYTES: usize = u32::MAX as usize;
/// A buffer that is not ASCII notes the offset of one character in this many.
const STRIDE: usize = 16;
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

    #[inline]
    fn len(self) -> usize {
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
    chars: usize,
    /// The offset of every `STRIDE`th character; empty while the text is ASCII.
    offsets: Vec<u32>,
    /// Only the result of a join grows, so a literal never keeps a huge tail alive.
    can_grow: bool,
}

impl Object for Buffer {
    fn buffer_bytes(&self) -> usize {
        self.text.capacity() + self.offsets.capacity() * size_of::<u32>()
    }
}

impl Buffer {
    #[inline]
    fn is_ascii(&self) -> bool {
        self.offsets.is_empty()
    }

    /// Takes note of the characters from byte `start` on.
    fn index_from(&mut self, mut start: usize) {
        if self.is_ascii() {
            if self.text[start..].is_ascii() {
                self.chars = self.text.len();
                return;
            }
            (start, self.chars) = (0, 0);
        }
        for (offset, _) in self.text[start..].char_indices() {
            if self.chars.is_multiple_of(STRIDE) {
                self.offsets.push((start + offset) as u32);
            }
            self.chars += 1;
        }
    }

    /// The offset of a character; the buffer's length for the one past the last.
    fn offset(&self, index: usize) -> Option<usize> {
        if self.is_ascii() || index >= self.chars {
            return (index <= self.chars).then_some(if index == self.chars {
                self.text.len()
            } else {
                index
            });
        }
        let start = self.offsets[index / STRIDE] as usize;
        self.text[start..].char_indices().nth(index % STRIDE).map(|(offset, _)| start + offset)
    }

    fn chars_before(&self, offset: usize) -> usize {
        if offset == self.text.len() {
            return self.chars;
        }
        match self.offsets.partition_point(|&noted| noted as usize <= offset).checked_sub(1) {
            Some(last) => last * STRIDE + self.text[self.offsets[last] as usize..offset].chars().count(),
            None => offset,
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

    pub(super) fn new_text(&mut self, text: String, can_grow: bool) -> Value {
        if let Some(short) = ShortText::new(&text) {
            return Value::Short(short);
        }
        let length = text.len();
        let buffer = self.allocate(|buffer| {
            *buffer = Buffer { text, can_grow, ..Buffer::default() };
            buffer.index_from(0);
        });
        Value::Long(LongText::new(buffer, length))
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
    pub fn char_offset(&self, value: Value, index: usize) -> Option<usize> {
        match value {
            Value::Long(long) => self[long.buffer()].offset(index).filter(|&offset| offset <= long.len()),
            _ => {
                let text = self.text(value)?;
                text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(index)
            }
        }
    }

    /// The character at an index, where that needs no search and no allocation.
    #[inline]
    pub(super) fn ascii_at(&self, value: Value, index: usize) -> Option<Value> {
        let byte = match value {
            Value::Short(short) if short.0 & HIGH_BITS == 0 && index < 8 => (short.0 >> (8 * index)) as u8,
            Value::Long(long) if index < long.len() => {
                let buffer = &self[long.buffer()];
                *buffer.text.as_bytes().get(index).filter(|_| buffer.is_ascii())?
            }
            _ => 0,
        };
        (byte != 0).then_some(Value::Short(ShortText(byte.into())))
    }

    /// The buffer that `value` ends, if it can be extended, and the room that is left in it.
    pub(super) fn growing_end(&self, value: Value) -> Option<(Handle<Buffer>, usize)> {
        let Value::Long(long) = value else { return None };
        let Buffer { text, can_grow, .. } = &self[long.buffer()];
        (*can_grow && text.len() == long.len()).then(|| (long.buffer(), text.capacity() - text.len()))
    }

    /// Appends where that needs no allocation and no index.
    #[inline]
    pub(super) fn append_ascii(&mut self, value: Value, tail: ShortText) -> Option<Value> {
        let (handle, spare) = self.growing_end(value)?;
        let buffer = &mut self[handle];
        (tail.len() <= spare && tail.0 & HIGH_BITS == 0 && buffer.is_ascii()).then(|| {
            tail.0.to_le_bytes()[..tail.len()]
                .iter()
                .for_each(|&byte| buffer.text.push(char::from(byte & 0x7F)));
            buffer.chars = buffer.text.len();
            Value::Long(LongText::new(handle, buffer.text.len()))
        })
    }

    /// Appends to a buffer, after making `room` more bytes of it, and gives all of it as a text.
    pub(super) fn extend_text(&mut self, handle: Handle<Buffer>, tail: &str, room: usize) -> Value {
        self.grow(handle, |buffer| {
            let start = buffer.text.len();
            buffer.text.reserve_exact(room);
            buffer.text.push_str(tail);
            buffer.index_from(start);
            Value::Long(LongText::new(handle, buffer.text.len()))
        })
    }
}
